export const hunt = undefined;
