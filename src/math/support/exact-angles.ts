// Trigonometry from + − × ÷ and √ alone, which give the same bits in every engine, as `Math.sin` and its kin need not.

/** The sine of an angle from −π/2 to π/2, by Taylor's series. */
function nearSine(angle: number): number {
  const square = angle * angle;
  let sum = 1;
  for (let power = Math.abs(angle) < 0.1 ? 11 : 21; power > 1; power -= 2) {
    sum = 1 - (sum * square) / (power * (power - 1));
  }
  return angle * sum;
}

/** Within a few roundings of the angle. */
export function sine(angle: number): number {
  const halfTurns = Math.round(angle / Math.PI);
  const near = nearSine(angle - halfTurns * Math.PI);
  return halfTurns % 2 === 0 ? near : 0 - near;
}

/** Within a few roundings of the angle, or of 1. */
export function cosine(angle: number): number {
  const half = sine(angle / 2);
  return 1 - 2 * half * half;
}

/** The angle of the direction `x, y`, above −π and up to π, as `Math.atan2(y, x)` gives it. Two zeros give 0. */
export function angleOf(y: number, x: number): number {
  const rise = Math.abs(y);
  const run = Math.abs(x);
  let tangent = rise > run ? run / rise : rise === 0 ? 0 : rise / run;
  let factor = 1;
  // Each halving of the angle makes the series four times as quick.
  for (; tangent > 0.1; factor *= 2) tangent /= 1 + Math.sqrt(1 + tangent * tangent);
  let sum = 0;
  for (let power = 15; power > 0; power -= 2) sum = 1 / power - sum * tangent * tangent;
  let angle = factor * tangent * sum;
  if (rise > run) angle = Math.PI / 2 - angle;
  if (x < 0) angle = Math.PI - angle;
  return y < 0 ? -angle : angle;
}
