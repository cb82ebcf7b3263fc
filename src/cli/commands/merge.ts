export const merge = undefined;
