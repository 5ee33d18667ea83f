/**
 * Trigonometry from + − × ÷ and √ alone, which give the same bits in every engine, as `Math.sin` and its kin need not.
 * Set some fields, and have the others found. They are fields, since an engine may allocate to pass or return a number.
 */
export class Angle {
  radians = 0.5;
  sine = 0.5;
  cosine = 0.5;

  /** Finds `sine` and `cosine` by Taylor's series, to within a few roundings of the angle, or of 1. */
  fromRadians(): this {
    const halfTurns = Math.round(this.radians / Math.PI);
    const near = this.radians - halfTurns * Math.PI;
    const square = near * near;
    let odd = 1;
    let even = 1;
    for (let power = square < 0.01 ? 10 : 22; power > 0; power -= 2) {
      odd = 1 - (odd * square) / (power * (power + 1));
      even = 1 - (even * square) / (power * (power - 1));
    }
    const sign = halfTurns % 2 === 0 ? 1 : -1;
    this.sine = sign * near * odd;
    this.cosine = sign * even;
    return this;
  }

  /** Finds `radians` as `Math.atan2(sine, cosine)` would, so those two may have any common factor. Two zeros give 0. */
  fromDirection(): this {
    const rise = Math.abs(this.sine);
    const run = Math.abs(this.cosine);
    let tangent = rise > run ? run / rise : rise === 0 ? 0 : rise / run;
    let factor = 1;
    // Each halving of the angle makes the series four times as quick.
    for (; tangent > 0.1; factor *= 2) tangent /= 1 + Math.sqrt(1 + tangent * tangent);
    let sum = 0;
    for (let power = 15; power > 0; power -= 2) sum = 1 / power - sum * tangent * tangent;
    let angle = factor * tangent * sum;
    if (rise > run) angle = Math.PI / 2 - angle;
    if (this.cosine < 0) angle = Math.PI - angle;
    this.radians = this.sine < 0 ? -angle : angle;
    return this;
  }
}

const shared = /* @__PURE__ */ new Angle();

/** As `Math.sin`, for code that does not run in every frame. */
export function sine(radians: number): number {
  shared.radians = radians;
  return shared.fromRadians().sine;
}

/** As `Math.cos`, likewise. */
export function cosine(radians: number): number {
  shared.radians = radians;
  return shared.fromRadians().cosine;
}

/** As `Math.atan2`, likewise. */
export function angleOf(y: number, x: number): number {
  shared.sine = y;
  shared.cosine = x;
  return shared.fromDirection().radians;
}
