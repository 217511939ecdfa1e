import type { Capability } from './capability.js';
import { leavesTool } from './ordered-rules.js';
import { deniedBy, offeredBy, spelledAsHost } from './tool-lists.js';

export function isDisabled(capabilities: readonly Capability[]): boolean {
  return capabilities.some((each) => each.kind === 'switch' && each.disables && each.restricts);
}

/** Whether a definition has this tool, or pre-approves it. In doubt it does. */
export function mayUse(capabilities: readonly Capability[], tool: string): boolean {
  if (isDisabled(capabilities)) return false;
  return capabilities.some((capability) => {
    switch (capability.kind) {
      case 'tool': {
        const { only, except, tools, of, isUnenforced } = capability;
        if (of || deniedBy(except.items, except.tools)(spelledAsHost(tool, tools))) return false;
        return typeof only === 'string' || isUnenforced || offeredBy(only, tools)(tool);
      }
      case 'permission': {
        const { items, tools, barsOthers } = capability;
        const denies = (each: Capability): boolean =>
          each.kind === 'denial' && deniedBy(each.items, each.tools)(spelledAsHost(tool, tools));
        if (capabilities.some(denies)) return false;
        return (barsOthers && items.length === 0) || offeredBy(items, tools)(tool);
      }
      case 'rules':
        return leavesTool(capability, tool);
      case 'setting':
        return capability.isMisshapen === true;
      default:
        return false;
    }
  });
}
