import { inflateSync } from 'node:zlib';
import { convertIndexedToRgb, decode } from 'fast-png';

const SIGNATURE_BYTES = 8;
/** A chunk's length, type and checksum. */
const FRAME_BYTES = 12;
/** Four channels of sixteen bits, and the byte that begins each row. */
const MOST_TEXEL_BYTES = 9;

/** A decoded image, with one to four bytes a texel: grey or colour, and perhaps alpha. */
export interface Texels {
  readonly width: number;
  readonly height: number;
  readonly channels: number;
  readonly data: ArrayLike<number>;
}

/** The width times the height that a PNG states. */
export function countTexels(bytes: Uint8Array): number {
  const header = new DataView(bytes.buffer, bytes.byteOffset, bytes.length);
  return header.getUint32(16) * header.getUint32(20);
}

/** Throws if the file is damaged. */
export function decodePng(bytes: Uint8Array): Texels {
  const png = decode(pixelChunks(bytes));
  if (png.depth === 16) return { ...png, data: png.data.map((value) => value >> 8) };
  if (png.channels > 1 || (png.depth === 8 && !png.palette)) return png;
  const levels = 2 ** png.depth;
  const palette = png.palette ?? Array.from({ length: levels }, (_, level) => [(level * 255) / (levels - 1)]);
  return { ...png, channels: palette[0].length, data: convertIndexedToRgb({ ...png, palette }) };
}

/** The file with only what its pixels need, and no more of that than they can use: fast-png inflates without limit. */
function pixelChunks(bytes: Uint8Array): Uint8Array {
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
  inflateSync(Buffer.concat(deflated), { maxOutputLength: MOST_TEXEL_BYTES * countTexels(bytes) });
  return Buffer.concat(kept);
}
