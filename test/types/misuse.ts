// Each line with a comment must be refused, by a message that names those two types. No other line may be.
import {
  type Affine2,
  affine2,
  type Box,
  box3,
  cameras,
  conventions,
  type Direction3,
  type DualQuat,
  dualQuat,
  frustum3,
  type Mat3,
  type Mat4,
  MatrixStack,
  mat3,
  mat4,
  type Normal3,
  type Plane,
  type Point2,
  type Point3,
  plane3,
  type Quat,
  quat,
  type Ray,
  ray3,
  vec3,
} from 'trihedron';
import type { ModelInstance } from 'trihedron/animation';
import type { Bvh } from 'trihedron/mesh';

declare const model: Mat4<'model', 'world'>;
declare const view: Mat4<'world', 'eye'>;
declare const lens: Mat4<'eye', 'clip'>;
declare const vertex: Point3<'model'>;
declare const normal: Normal3<'model'>;
declare const placed: Point3<'world'>;
declare const aim: Direction3<'world'>;
declare const turn: Quat<'model', 'world'>;
declare const motion: DualQuat<'model', 'world'>;
declare const linear: Mat3<'model', 'world'>;
declare const page: Affine2<'page', 'screen'>;
declare const pixel: Point2<'screen'>;
declare const ray: Ray<'world'>;
declare const box: Box<'model'>;
declare const ground: Plane<'world'>;
declare const tree: Bvh<'model'>;
declare const instance: ModelInstance<'level'>;

mat4.multiply(model, view); // Mat4<"world", "eye"> for Mat4Like<"world", "model">
mat4.transformPoint(view, vertex); // Point3<"model"> for Vec3Like<"world", "point">
mat4.transformPoint(view, aim); // Direction3<"world"> for Vec3Like<"world", "point">
mat4.transformDirection(model, normal); // Normal3<"model"> for Vec3Like<"model", "direction">
mat4.transformNormal(model, vertex); // Point3<"model"> for Vec3Like<"model", "normal">
vec3.add(placed, placed); // Point3<"world"> for Vec3Like<"world", "direction" | "normal">
vec3.subtract(placed, vertex); // Point3<"model"> for Vec3Like<"world", "point">
mat4.transformPoint(mat4.invert(model), vertex); // Point3<"model"> for Vec3Like<"world", "point">
mat4.transformPoint(model, vertex, vertex); // Point3<"model"> for Vec3<"world", "point">
mat4.chain(view, model); // Mat4<"model", "world"> for Mat4Like<"eye", "world">
mat4.chain(model, lens, view); // Mat4<"eye", "clip"> for Mat4Like<"world", "clip">
vec3.subtract(aim, placed); // Point3<"world"> for Vec3Like<"world", "direction" | "normal">
mat4.invert(vertex); // Point3<"model"> for Mat4Like
mat4.reflection(turn); // Quat<"model", "world"> for PlaneLike
vec3.length([1, 2]); // [number, number] for Vec3Like
mat4.multiply(view, model, new Float32Array(16)); // Float32Array for Mat4<"model", "eye">

quat.rotate(turn, aim); // Direction3<"world"> for Vec3Like<"model", "direction">
quat.multiply(turn, turn); // Quat<"model", "world"> for QuatLike<"model", "model">
quat.slerp(turn, quat.invert(turn), 0.5); // Quat<"world", "model"> for QuatLike<"model", "world">
quat.fromEuler([0, 0, 0], 'XYz'); // "XYz" for EulerOrder
dualQuat.transformPoint(motion, placed); // Point3<"world"> for Vec3Like<"model", "point">
mat3.transform(linear, aim); // Direction3<"world"> for Vec3Like<"model", "direction">
mat4.translateLocal(model, aim); // Direction3<"world"> for Vec3Like<"model">
affine2.transformPoint(page, pixel); // Point2<"screen"> for Vec2Like<"page", "point">
new MatrixStack<'eye'>().load(model); // Mat4<"model", "world"> for Mat4Like<any, "eye">

ray3.intersectBox(ray, box); // Box<"model"> for BoxLike<"world">
ray3.transform(model, ray); // Ray<"world"> for RayLike<"model">
box3.containsPoint(box, placed); // Point3<"world"> for Vec3Like<"model", "point">
plane3.signedDistance(ground, aim); // Direction3<"world"> for Vec3Like<"world", "point">
frustum3.intersectsBox(frustum3.fromMat4(mat4.chain(view, lens)), box); // Box<"model"> for BoxLike<"world">
mat4.transformPoint(cameras.lookAt({ eye: placed, target: placed }), vertex); // Point3<"model"> for Vec3Like<"world", "point">
cameras.project(placed, lens, { width: 4, height: 3 }); // Point3<"world"> for Vec3Like<"eye", "point">
conventions.between<'model', 'world'>('blender', 'unity').point(placed); // Point3<"world"> for Vec3Like<"model", "point">
tree.raycast(ray); // Ray<"world"> for RayLike<"model">
instance.raycast(ray); // Ray<"world"> for RayLike<"level">
