import { rangeError } from '../errors/index.js';
import type { Untagged } from '../types/tags.js';
import type { Mat4, Mat4Like, QuatLike } from '../types/transforms.js';
import type { Vec3Like } from '../types/vectors.js';
import { multiply } from './mat4/multiply.js';
import { rotateLocal, scaleLocal, translateLocal } from './mat4/steps.js';
import { clone, copy, identity } from './mat4/values.js';

/**
 * The matrix stack of classic OpenGL, for walking a hierarchy. It starts with the identity. Each step multiplies the top
 * on the right, so the last one given acts first. Only the top's destination has a tag: its source changes with each
 * step. It has no limit, and allocates only when it grows past its greatest depth so far.
 */
export class MatrixStack<To = Untagged> {
  private readonly levels: Mat4[] = [identity()];
  private level = 0;

  /** How many matrices it holds: one more than the pushes that are not yet popped. */
  get depth(): number {
    return this.level + 1;
  }

  /** A copy of the current matrix, which later steps do not change. */
  get top(): Mat4<Untagged, To> {
    return clone(this.levels[this.level]);
  }

  /** As `top`, but written over `out`. */
  copyTop(out: Mat4<Untagged, To>): Mat4<Untagged, To> {
    return copy(this.levels[this.level], out);
  }

  /** Saves the current matrix, for `pop` to bring back. The top is unchanged. */
  push(): this {
    this.level++;
    this.levels[this.level] ??= identity();
    return this.load(this.levels[this.level - 1]);
  }

  /** Brings back the matrix that the last `push` saved. Throws a `RangeError` if there is none. */
  pop(): this {
    if (this.level === 0) throw rangeError('invalid-state', 'MatrixStack.pop', 'there is no push to undo.');
    this.level--;
    return this;
  }

  /** Replaces the top with a copy of `m`. */
  load(m: Mat4Like<Untagged, To>): this {
    copy(m, this.levels[this.level]);
    return this;
  }

  /** Replaces the top with the identity. */
  loadIdentity(): this {
    identity(this.levels[this.level]);
    return this;
  }

  /** Replaces the top with `top·m`. */
  multiply(m: Mat4Like): this {
    multiply(this.levels[this.level], m, this.levels[this.level]);
    return this;
  }

  /** Multiplies by a translation, as `mat4.translateLocal` does. */
  translate(offset: Vec3Like): this {
    translateLocal(this.levels[this.level], offset, this.levels[this.level]);
    return this;
  }

  /** Multiplies by a rotation, as `mat4.rotateLocal` does. */
  rotate(rotation: QuatLike): this {
    rotateLocal(this.levels[this.level], rotation, this.levels[this.level]);
    return this;
  }

  /** Multiplies by a scaling, as `mat4.scaleLocal` does. */
  scale(factors: Vec3Like): this {
    scaleLocal(this.levels[this.level], factors, this.levels[this.level]);
    return this;
  }
}
