import { rangeError, typeError } from '../../errors/index.js';
import { mat4, quat, vec3 } from '../../math/index.js';
import type { Mat4, Mat4Like, Quat, QuatLike, TransformParts, Vec3Like } from '../../types/index.js';
import { LOCAL_SIZE, ROTATION, SCALE, SHEAR, TRANSLATION } from '../../wasm/layouts/animation.js';
import { hasAffineRow } from '../model/checker.js';
import { show } from '../model/names.js';

const unit: Quat = [0, 0, 0, 1];
const wanted = /* @__PURE__ */ blankParts();
const goal = /* @__PURE__ */ mat4.identity();
const local = /* @__PURE__ */ mat4.identity();

/** Parts of a node's transform. One that is left out stays as it is. */
export interface NodeTransform {
  readonly translation?: Vec3Like;
  /** Brought to unit length. */
  readonly rotation?: QuatLike;
  readonly scale?: Vec3Like;
  /** `xy, xz, yz`, as in `mat4.compose`. */
  readonly shear?: Vec3Like;
}

/** Whether a transform is measured from a node's parent, as it is unless given, or in the world. */
export interface SpaceOptions {
  readonly space?: 'local' | 'world';
}

export function checkNumbers(caller: string, name: string, values: ArrayLike<number>, length: number): void {
  if (values?.length !== length) {
    const given = typeof values?.length === 'number' ? `has ${values.length} numbers` : `is ${show(values)}`;
    throw rangeError('wrong-length', caller, `${name} ${given}, but must be an array of ${length}.`, {
      argument: name,
      expected: length,
    });
  }
  for (let index = 0; index < length; index++) {
    if (!Number.isFinite(values[index])) {
      const reason = `${name}[${index}] is ${show(values[index])}, but must be a finite number.`;
      throw rangeError('not-finite', caller, reason, { argument: name, index, value: values[index] });
    }
  }
}

export function checkMatrices(caller: string, name: string, matrices: ArrayLike<number>, count: number): void {
  checkNumbers(caller, name, matrices, count * 16);
  for (let at = 0; at < matrices.length; at += 16) {
    if (hasAffineRow(matrices, at)) continue;
    const which = count === 1 ? name : `matrix ${at / 16} of ${name}`;
    const reason = `${which} must be affine and stored by column, with 0, 0, 0, 1 at 3, 7, 11 and 15.`;
    throw rangeError('not-affine', caller, reason, { argument: name, index: at / 16 });
  }
}

/** Reads a matrix that passed `checkMatrices`, without the rounding in its last row. */
export function loadAffine(matrices: ArrayLike<number>, at: number, out?: Mat4): Mat4 {
  const m = mat4.load(matrices, at, out);
  m[3] = m[7] = m[11] = 0;
  m[15] = 1;
  return m;
}

/** Checks what `writeParts` will be given, and says whether it is in world space. */
export function checkTransform(caller: string, parts: NodeTransform, options: SpaceOptions | undefined): boolean {
  if (typeof parts !== 'object' || parts === null || 'length' in parts) {
    throw typeError('wrong-type', caller, 'the transform must be an object with a translation, a rotation or a scale.');
  }
  if (parts.translation) checkNumbers(caller, 'translation', parts.translation, 3);
  if (parts.rotation) checkNumbers(caller, 'rotation', parts.rotation, 4);
  if (parts.scale) checkNumbers(caller, 'scale', parts.scale, 3);
  if (parts.shear) checkNumbers(caller, 'shear', parts.shear, 3);
  const space = options?.space ?? 'local';
  if (space !== 'local' && space !== 'world') {
    throw rangeError('unknown-name', caller, `space is ${show(space)}, but must be 'local' or 'world'.`, {
      name: space,
    });
  }
  return space === 'world';
}

export function blankParts(): TransformParts {
  return { translation: [0, 0, 0], rotation: [0, 0, 0, 1], scale: [1, 1, 1], shear: [0, 0, 0] };
}

export function readParts(locals: Float64Array, node: number, out: TransformParts): TransformParts {
  const at = node * LOCAL_SIZE;
  vec3.load(locals, at + TRANSLATION, out.translation);
  quat.load(locals, at + ROTATION, out.rotation);
  vec3.load(locals, at + SCALE, out.scale);
  vec3.load(locals, at + SHEAR, out.shear);
  return out;
}

export function writeParts(locals: Float64Array, node: number, parts: NodeTransform): void {
  const at = node * LOCAL_SIZE;
  if (parts.translation) vec3.store(parts.translation, locals, at + TRANSLATION);
  if (parts.rotation) quat.store(quat.normalize(parts.rotation, unit), locals, at + ROTATION);
  if (parts.scale) vec3.store(parts.scale, locals, at + SCALE);
  if (parts.shear) vec3.store(parts.shear, locals, at + SHEAR);
}

/** With its shear, a local transform holds every affine matrix. */
export function writeMatrix(locals: Float64Array, node: number, matrix: Mat4Like): void {
  writeParts(locals, node, mat4.decompose(matrix, wanted));
}

/** `frame⁻¹·world`: what `world` is as seen from `frame`, which a message calls `name`. */
export function relativeTo(caller: string, name: string, frame: Mat4Like, world: Mat4Like, out?: Mat4): Mat4 {
  let inverse: Mat4;
  try {
    inverse = mat4.invertAffine(frame, out);
  } catch (cause) {
    throw rangeError('singular', caller, `${name} is flat (a scale is zero), so nothing can be measured from it.`, {
      argument: name,
      cause,
    });
  }
  return mat4.multiply(inverse, world, inverse);
}

/** Sets a node's local transform so that `mat4.decompose` of its world matrix has these parts, and keeps its others. */
export function writeWorldParts(
  caller: string,
  locals: Float64Array,
  node: number,
  parentWorld: Mat4Like,
  world: Mat4Like,
  { translation, rotation, scale, shear }: NodeTransform,
): void {
  mat4.decompose(world, wanted);
  if (translation) vec3.load(translation, 0, wanted.translation);
  if (rotation) quat.normalize(rotation, wanted.rotation);
  if (scale) vec3.load(scale, 0, wanted.scale);
  if (shear) vec3.load(shear, 0, wanted.shear);
  relativeTo(caller, "the node's parent", parentWorld, mat4.compose(wanted, goal), local);
  const at = node * LOCAL_SIZE + TRANSLATION;
  if (!translation) for (let axis = 0; axis < 3; axis++) local[12 + axis] = locals[at + axis];
  if (rotation || scale || shear) writeMatrix(locals, node, local);
  else for (let axis = 0; axis < 3; axis++) locals[at + axis] = local[12 + axis];
}
