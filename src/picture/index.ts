export { drawPicture, type Picture } from './picture.js';
