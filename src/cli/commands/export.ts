export const exportModel = undefined;
