import { flag, typedText } from '../kinds.js';
import { globList } from '../list-kinds.js';
import type { Model } from './model.js';

export const CURSOR = {
  'cursor-agent': {
    fields: {
      name: typedText,
      description: typedText,
      model: typedText,
      readonly: flag,
      is_background: flag,
      background: flag,
      'force-default-model': flag,
      tools: globList,
    },
  },
} satisfies Record<string, Model>;
