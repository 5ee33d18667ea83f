import { inflateSync } from 'node:zlib';
import { PNG } from 'pngjs';

const RGB = 2;
const PAETH = 4;
const SIGNATURE_BYTES = 8;
/** A chunk's length, type and checksum. */
const FRAME_BYTES = 12;
/** Four channels of sixteen bits, and the byte that begins each row. */
const MOST_TEXEL_BYTES = 9;

/** A decoded image, with a byte each for red, green, blue and perhaps alpha. */
export interface Texels {
  readonly width: number;
  readonly height: number;
  readonly channels: 3 | 4;
  readonly data: ArrayLike<number>;
}

/** The width times the height that a PNG states. */
export function countPngTexels(bytes: Uint8Array): number {
  const header = new DataView(bytes.buffer, bytes.byteOffset, bytes.length);
  return header.getUint32(16) * header.getUint32(20);
}

/** Throws if the file is damaged. */
export function decodePng(bytes: Uint8Array): Texels {
  const png = PNG.sync.read(pixelChunks(bytes), { checkCRC: false });
  const { width, height, depth, data, transColor: key } = png as typeof png & { transColor?: number[] };
  // pngjs blackens the texels of a colour key, and an opaque material shows their colour.
  if (key) {
    const color = [0, 1, 2].map((channel) => Math.round(((key[channel] ?? key[0]) * 255) / (2 ** depth - 1)));
    for (let at = 0; at < data.length; at += 4) if (data[at + 3] === 0) data.set(color, at);
  }
  return { width, height, channels: 4, data };
}

/** From three bytes a pixel, row by row. */
export function encodePng(width: number, height: number, data: Uint8Array | Uint8ClampedArray): Uint8Array {
  const image = { width, height, data: Buffer.from(data.buffer, data.byteOffset, data.length) } as PNG;
  return PNG.sync.write(image, { colorType: RGB, inputColorType: RGB, inputHasAlpha: false, filterType: PAETH });
}

/** The file with only what its pixels need, and no more of that than they can use: pngjs may inflate without limit. */
function pixelChunks(bytes: Uint8Array): Buffer {
  const file = Buffer.from(bytes.buffer, bytes.byteOffset, bytes.length);
  const kept = [file.subarray(0, SIGNATURE_BYTES)];
  const deflated: Uint8Array[] = [];
  for (let at = SIGNATURE_BYTES, type = ''; type !== 'IEND'; ) {
    const chunk = file.subarray(at, at + FRAME_BYTES + file.readUInt32BE(at));
    type = chunk.toString('latin1', 4, 8);
    if (['PLTE', 'tRNS', 'IDAT', 'IEND'].includes(type) || (type === 'IHDR' && kept.length === 1)) kept.push(chunk);
    if (type === 'IDAT') deflated.push(chunk.subarray(8, -4));
    at += chunk.length;
  }
  inflateSync(Buffer.concat(deflated), { maxOutputLength: MOST_TEXEL_BYTES * countPngTexels(bytes) });
  return Buffer.concat(kept);
}
