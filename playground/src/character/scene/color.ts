import { Color, SRGBColorSpace } from 'three';
import { gamma, type Ink, rgbOf } from '../../stage/palette.js';

/** A colour of the theme. three.js follows the true sRGB curve, which is far from the palette's power near black. */
export function colorOf(ink: Ink): Color {
  const [red, green, blue] = rgbOf(ink).map((part) => part ** (1 / gamma));
  return new Color().setRGB(red, green, blue, SRGBColorSpace);
}
