// The twin of kernels/animation/rotations.ts, which has the laws, for one lane. A place is an element of `numbers`.

export function slerpToward(numbers: Float64Array, a: number, b: number, t: number): void {
  const product = (index: number) => numbers[a + index] * numbers[b + index];
  const dot = product(0) + product(2) + (product(1) + product(3));
  const halfCosine = Math.sqrt((Math.abs(dot) + 1) * 0.5);
  const s = 1 - t;
  let from = s;
  let to = t;
  for (let index = 1, termFrom = s, termTo = t; ; index++) {
    const factor = (1 - halfCosine) / (index * (2 * index + 1));
    termFrom *= (index * index - (s + s) * (s + s)) * factor;
    termTo *= (index * index - (t + t) * (t + t)) * factor;
    if ((from + termFrom === from && to + termTo === to) || Number.isNaN(termFrom)) break;
    from += termFrom;
    to += termTo;
  }
  from /= halfCosine;
  to /= dot < 0 ? -halfCosine : halfCosine;
  for (let index = 0; index < 4; index++) numbers[a + index] = numbers[a + index] * from + numbers[b + index] * to;
}

export function multiplyQuaternions(numbers: Float64Array, a: number, side: number, b: number, out: number): void {
  const [x, y, z, w] = [numbers[a] * side, numbers[a + 1] * side, numbers[a + 2] * side, numbers[a + 3]];
  const [bx, by, bz, bw] = [numbers[b], numbers[b + 1], numbers[b + 2], numbers[b + 3]];
  numbers[out] = w * bx + x * bw + (y * bz - z * by);
  numbers[out + 1] = w * by - x * bz + (y * bw + z * bx);
  numbers[out + 2] = w * bz + x * by - (y * bx - z * bw);
  numbers[out + 3] = w * bw - x * bx - (y * by + z * bz);
}
