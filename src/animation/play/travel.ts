import { Angle } from '../../math/support/exact-angles.js';
import type { Mat4, Vec3 } from '../../types/index.js';

const angle = /* @__PURE__ */ new Angle();

/** A rigid motion over the ground: a turn about Y, and then a move along X and Z. */
export class Travel {
  x = 0.5;
  z = 0.5;
  /** Of half the turn, as a quaternion's y and w are. */
  sine = 0.5;
  cosine = 0.5;

  constructor() {
    this.clear();
  }

  clear(): this {
    this.x = this.z = this.sine = 0;
    this.cosine = 1;
    return this;
  }

  copy(other: Travel): this {
    this.x = other.x;
    this.z = other.z;
    this.sine = other.sine;
    this.cosine = other.cosine;
    return this;
  }

  /** Goes on by `next`, which is measured from where this one ends. It may be this one. */
  append(next: Travel): this {
    const { sine, cosine } = this;
    const along = 1 - 2 * sine * sine;
    const across = 2 * sine * cosine;
    const { x, z } = next;
    const sumSine = sine * next.cosine + cosine * next.sine;
    const sumCosine = cosine * next.cosine - sine * next.sine;
    // One step of Newton's keeps the turn at unit length, which squaring for many loops would lose.
    const unit = (3 - (sumSine * sumSine + sumCosine * sumCosine)) / 2;
    this.x += along * x + across * z;
    this.z += along * z - across * x;
    this.sine = sumSine * unit;
    this.cosine = sumCosine * unit;
    return this;
  }

  /** Goes on by `lap` a whole number of times, backward if that is negative. */
  repeat(lap: Travel, times: number): this {
    doubled.copy(lap);
    if (times < 0) doubled.invert();
    for (let left = Math.abs(times); left > 0; left = Math.floor(left / 2)) {
      if (left % 2 === 1) this.append(doubled);
      doubled.append(doubled);
    }
    return this;
  }

  invert(): this {
    const { x, z, sine } = this;
    const along = 1 - 2 * sine * sine;
    const across = 2 * sine * this.cosine;
    this.x = across * z - along * x;
    this.z = 0 - across * x - along * z;
    this.sine = 0 - sine;
    return this;
  }

  /** Writes the steady pace that makes this motion along an arc: its speed along X, half its turn, its speed along Z. */
  toPace(out: Vec3): Vec3 {
    const sign = this.cosine < 0 ? -1 : 1;
    const across = this.sine * sign;
    const along = this.cosine * sign;
    angle.sine = across;
    angle.cosine = along;
    const half = across === 0 ? 0 : angle.fromDirection().radians;
    const arc = half === 0 ? 1 : half / across;
    out[0] = (along * this.x - across * this.z) * arc;
    out[1] = half;
    out[2] = (along * this.z + across * this.x) * arc;
    return out;
  }

  fromPace(pace: Vec3): this {
    const half = pace[1];
    angle.radians = half;
    this.sine = half === 0 ? 0 : angle.fromRadians().sine;
    this.cosine = half === 0 ? 1 : angle.cosine;
    const chord = half === 0 ? 1 : this.sine / half;
    this.x = (this.cosine * pace[0] + this.sine * pace[2]) * chord;
    this.z = (this.cosine * pace[2] - this.sine * pace[0]) * chord;
    return this;
  }

  /** Writes it over an identity matrix. */
  toMatrix(out: Mat4): void {
    const across = 2 * this.sine * this.cosine;
    out[0] = out[10] = 1 - 2 * this.sine * this.sine;
    out[2] = 0 - across;
    out[8] = across + 0;
    out[12] = this.x + 0;
    out[14] = this.z + 0;
  }
}

const doubled = /* @__PURE__ */ new Travel();
