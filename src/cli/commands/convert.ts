export const convert = undefined;
