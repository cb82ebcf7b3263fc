export const scarcity = undefined;
