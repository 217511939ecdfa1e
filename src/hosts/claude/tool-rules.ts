export const absolutePaths = (): [] => [];
export const permissionRule = (): undefined => undefined;
