export const idleHooks = (): [] => [];
