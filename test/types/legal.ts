// Nothing here may be refused.
import {
  box3,
  cameras,
  type Direction3,
  type Mat4,
  mat4,
  type Normal3,
  type Point3,
  type Quat,
  quat,
  type Ray,
  ray3,
  type Vec3,
  vec3,
} from 'trihedron';
import { transformPoints } from 'trihedron/batch';

const model: Mat4<'model', 'world'> = mat4.compose({ translation: [0, 0, -5] });
const view: Mat4<'world', 'eye'> = cameras.lookAt({ eye: [0, 2, 3], target: [0, 0, -5] });
const lens: Mat4<'eye', 'clip'> = cameras.perspective({ fovY: 1, aspect: 2, near: 0.1 });
const vertex: Point3<'model'> = [1, 2, 3];
const normal: Normal3<'model'> = [0, 1, 0];
const target: Point3<'world'> = [0, 0, 0];

export const toClip: Mat4<'model', 'clip'> = mat4.chain(model, view, lens);
export const modelView: Mat4<'model', 'eye'> = mat4.multiply(view, model);
export const placed: Point3<'world'> = mat4.transformPoint(model, vertex);
export const facing: Normal3<'world'> = mat4.transformNormal(model, normal);
export const aim: Direction3<'world'> = vec3.subtract(target, placed);
export const moved: Point3<'world'> = vec3.add(placed, aim);
export const lifted: Point3<'world'> = vec3.addScaled(placed, facing, 2);
export const back: Point3<'model'> = mat4.transformPoint(mat4.invert(model), moved);

// A user's own generic functions.
function offset<From, To>(m: Mat4<From, To>, a: Point3<From>, b: Point3<To>): Direction3<To> {
  return vec3.subtract(mat4.transformPoint(m, a), b);
}
export const relative = <A, B, World>(a: Mat4<A, World>, b: Mat4<B, World>): Mat4<A, B> =>
  mat4.chain(a, mat4.invert(b));
export const turned = <From, To>(q: Quat<From, To>, d: Direction3<From>): Direction3<To> => quat.rotate(q, d);
export function entry<Space>(ray: Ray<Space>, points: Point3<Space>[]): Point3<Space> | null {
  const t = ray3.intersectBox(ray, box3.fromPoints(points));
  return t === null ? null : ray3.at(ray, t);
}
vec3.add(offset(model, vertex, target), target);

// Untagged values meet everything, and serve as scratch for any result.
const m = mat4.multiply(mat4.identity(), modelView);
const p: Vec3 = [1, 2, 3];
vec3.add(mat4.transformPoint(m, p), mat4.transformPoint(m, [4, 5, 6]));
mat4.transformDirection(m, vec3.subtract(p, mat4.transformPoint(m, p)), p);
mat4.transformPoint(model, vertex, p);
mat4.transformPoint(view, p, p);
const loose = [1, 2, 3];
mat4.transformPoint(mat4.invert(new Float32Array(16)), loose);
mat4.chain(...[view, model].reverse());
vec3.length([1, 2, 3] as const);

// A value is an array.
export const [x, y, z]: [number, number, number] = placed;
export const numbers: number[] = toClip;
export const floats: Float32Array = transformPoints(toClip, new Float32Array(placed));
