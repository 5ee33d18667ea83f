import jpeg from 'jpeg-js';
import type { Texels } from './png.js';

/** What jpeg-js takes for a texel at most: four channels of coefficients, and their bytes three times. */
const MOST_TEXEL_BYTES = 32;

/** The width times the height that a JPEG's frame header states. Throws if there is none. */
export function countJpegTexels(bytes: Uint8Array): number {
  const file = new DataView(bytes.buffer, bytes.byteOffset, bytes.length);
  for (let at = 2; ; ) {
    const marker = file.getUint16(at);
    if (marker >= 0xffc0 && marker <= 0xffc2) return file.getUint16(at + 5) * file.getUint16(at + 7);
    // Bytes of 0xff may pad a marker.
    at += marker === 0xffff || marker < 0xff00 ? 1 : 2 + file.getUint16(at + 2);
  }
}

/** Throws if the file is damaged. */
export function decodeJpeg(bytes: Uint8Array): Texels {
  const maxMemoryUsageInMB = 16 + (MOST_TEXEL_BYTES * countJpegTexels(bytes)) / 2 ** 20;
  return { ...jpeg.decode(bytes, { useTArray: true, formatAsRGBA: false, maxMemoryUsageInMB }), channels: 3 };
}
