export const verify = undefined;
