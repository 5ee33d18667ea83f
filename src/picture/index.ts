export { drawPicture, type Picture } from './picture.js';
export { type Comparison, drawSheet, MOST_SHEET_FRAMES, type Sheet } from './sheet.js';
export { Skeleton } from './skeleton.js';
export type { Strip } from './strip.js';
