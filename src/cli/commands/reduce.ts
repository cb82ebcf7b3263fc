export const reduce = undefined;
