export const draw = undefined;
