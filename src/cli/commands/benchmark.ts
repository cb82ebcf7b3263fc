export const benchmark = undefined;
