export const generate = undefined;
