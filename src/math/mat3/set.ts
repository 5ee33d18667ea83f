import type { Nine } from '../../types/tuples.js';

/** Writes three columns. */
// biome-ignore format: a column a line
export function set(
  out: Nine,
  xx: number, xy: number, xz: number,
  yx: number, yy: number, yz: number,
  zx: number, zy: number, zz: number,
): Nine {
  out[0] = xx; out[1] = xy; out[2] = xz;
  out[3] = yx; out[4] = yy; out[5] = yz;
  out[6] = zx; out[7] = zy; out[8] = zz;
  return out;
}
