export { type DrawOptions, draw } from './draw.js';
export type { View } from './options.js';
export { PICTURE_LIMITS, type PictureFormat } from './picture.js';
