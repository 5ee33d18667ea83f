/**
 * Slerp between unit quaternions that lie in arrays, the short way, for `t` from 0 to 1. `out` may be either input.
 * The weight `sin(tθ)/sin θ` is summed as a series in `cos θ − 1`. Keys lie close, so a few terms reach the last digit,
 * at a fraction of the cost of an arc cosine and three sines.
 */
export function slerpAt(
  from: Float64Array,
  a: number,
  to: Float64Array,
  b: number,
  t: number,
  out: Float64Array,
  at: number,
): void {
  const ax = from[a];
  const ay = from[a + 1];
  const az = from[a + 2];
  const aw = from[a + 3];
  const bx = to[b];
  const by = to[b + 1];
  const bz = to[b + 2];
  const bw = to[b + 3];
  const dot = ax * bx + ay * by + az * bz + aw * bw;
  const gap = Math.abs(dot) - 1;
  const s = 1 - t;
  let weightA = s;
  let weightB = t;
  for (let index = 1, termA = s, termB = t; Math.abs(termA) + Math.abs(termB) > 1e-16; index++) {
    const factor = gap / (index * (2 * index + 1));
    termA *= (s * s - index * index) * factor;
    termB *= (t * t - index * index) * factor;
    weightA += termA;
    weightB += termB;
  }
  if (dot < 0) weightB = -weightB;
  out[at] = ax * weightA + bx * weightB;
  out[at + 1] = ay * weightA + by * weightB;
  out[at + 2] = az * weightA + bz * weightB;
  out[at + 3] = aw * weightA + bw * weightB;
}
