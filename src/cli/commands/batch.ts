export const batch = undefined;
