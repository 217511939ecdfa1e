/** The values of `effort` in the `skill` and `bundle-skill` profiles, from least to most. */
export const MODEL_EFFORT_VALUES = Object.freeze([
  'none',
  'minimal',
  'low',
  'medium',
  'high',
  'xhigh',
  'max',
] as const);

export type ModelEffort = (typeof MODEL_EFFORT_VALUES)[number];

export function isModelEffort(value: unknown): value is ModelEffort {
  return MODEL_EFFORT_VALUES.some((effort) => effort === value);
}
