export const derive = undefined;
