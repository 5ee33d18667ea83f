import type { Six } from '../../types/tuples.js';

/** Writes two axes and a translation. */
// biome-ignore format: a column a line
export function set(out: Six, xx: number, xy: number, yx: number, yy: number, tx: number, ty: number): Six {
  out[0] = xx; out[1] = xy;
  out[2] = yx; out[3] = yy;
  out[4] = tx; out[5] = ty;
  return out;
}
