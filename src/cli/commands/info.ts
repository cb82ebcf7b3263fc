export const info = undefined;
