export { type DrawOptions, draw } from './draw.js';
export type { PictureFormat, View } from './options.js';
export { PICTURE_LIMITS } from './picture.js';
