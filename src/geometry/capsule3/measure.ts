import { subtract } from '../../math/vec3/arithmetic.js';
import { cross } from '../../math/vec3/directions.js';
import { dot } from '../../math/vec3/measure.js';
import type { BoxLike, CapsuleLike, Ray, Sphere, SphereLike } from '../../types/shapes.js';
import type { Untagged } from '../../types/tags.js';
import type { Three } from '../../types/tuples.js';
import type { Point3, Vec3Like } from '../../types/vectors.js';
import { isEmpty as isEmptyBox } from '../box3/values.js';
import { intersectBox } from '../ray3/intersect.js';
import * as sphere3 from '../sphere3/measure.js';
import { copy as copySphere } from '../sphere3/values.js';
import type { BareBox, BareCapsule } from '../support/bare.js';
import { ballAt, ballNearest, share } from '../support/segment.js';
import { isEmpty } from './values.js';

const line: Ray = { origin: [0, 0, 0], direction: [0, 0, 0] };
const held: Sphere = { center: [0, 0, 0], radius: 0 };
const along: Three = [0, 0, 0];
const across: Three = [0, 0, 0];
const offset: Three = [0, 0, 0];

/** Whether a point is inside the capsule or on it. */
export function containsPoint<Space = Untagged>(
  capsule: CapsuleLike<Space>,
  point: Vec3Like<NoInfer<Space>, 'point'>,
): boolean;
export function containsPoint(capsule: CapsuleLike, point: Vec3Like): boolean {
  return sphere3.containsPoint(ballNearest(capsule, point), point);
}

/** The distance to the solid capsule: 0 inside it, and `Infinity` if it is empty. */
export function distanceToPoint<Space = Untagged>(
  capsule: CapsuleLike<Space>,
  point: Vec3Like<NoInfer<Space>, 'point'>,
): number;
export function distanceToPoint(capsule: CapsuleLike, point: Vec3Like): number {
  return sphere3.distanceToPoint(ballNearest(capsule, point), point);
}

/** The point of the solid capsule that is nearest to `point`: itself, if inside. An empty capsule gives `null`. */
export function closestPoint<Space = Untagged>(
  point: Vec3Like<Space, 'point'>,
  capsule: CapsuleLike<NoInfer<Space>>,
  out?: NoInfer<Point3<Space>>,
): Point3<NoInfer<Space>> | null;
export function closestPoint(point: Vec3Like, capsule: CapsuleLike, out: Three = [0, 0, 0]): Three | null {
  return sphere3.closestPoint(point, ballNearest(capsule, point), out);
}

/** Whether a capsule and a sphere share a point. Touching counts, and an empty shape meets nothing. */
export function intersectsSphere<Space = Untagged>(
  capsule: CapsuleLike<Space>,
  sphere: SphereLike<NoInfer<Space>>,
): boolean;
export function intersectsSphere(capsule: CapsuleLike, sphere: SphereLike): boolean {
  return sphere3.intersectsSphere(ballNearest(capsule, sphere.center), sphere);
}

/** Whether two capsules share a point. Touching counts, and an empty capsule meets nothing. */
export function intersectsCapsule<Space = Untagged>(a: CapsuleLike<Space>, b: CapsuleLike<NoInfer<Space>>): boolean;
export function intersectsCapsule(a: BareCapsule, b: BareCapsule): boolean {
  // By cross products, since the usual dot products lose twice the digits where the axes are nearly parallel.
  subtract(b.end as Three, b.start as Three, along);
  cross(along, subtract(a.end as Three, a.start as Three, across), across);
  cross(subtract(a.start as Three, b.start as Three, offset), along, offset);
  copySphere(ballAt(a, share(dot(offset, across), dot(across, across))), held);
  copySphere(ballNearest(b, held.center), held);
  return sphere3.intersectsSphere(ballNearest(a, held.center), held);
}

/** Whether a capsule and a box share a point. Touching counts, and an empty shape meets nothing. */
export function intersectsBox<Space = Untagged>(capsule: CapsuleLike<Space>, box: BoxLike<NoInfer<Space>>): boolean;
export function intersectsBox(capsule: CapsuleLike, box: BoxLike): boolean {
  if (isEmpty(capsule) || isEmptyBox(box)) return false;
  // An axis that goes through is found by itself, since a capsule of no radius leaves no room for rounding.
  for (let axis = 0; axis < 3; axis++) {
    line.origin[axis] = capsule.start[axis];
    line.direction[axis] = capsule.end[axis] - capsule.start[axis];
  }
  if ((intersectBox(line, box) ?? Infinity) <= 1) return true;
  return sphere3.intersectsBox(ballAt(capsule, nearestToBox(box)), box);
}

/**
 * How far along `line`, from 0 to 1, it is nearest a box. The slope of the squared distance only rises, and is straight
 * between the places where the line crosses the plane of a side.
 */
function nearestToBox(box: BareBox): number {
  let low = 0;
  let high = 1;
  for (let side = 0; side < 6; side++) {
    const axis = side % 3;
    const t = ((side < 3 ? box.min : box.max)[axis] - line.origin[axis]) / line.direction[axis];
    if (!(t > low && t < high)) continue;
    if (slopeAt(box, t) < 0) low = t;
    else high = t;
  }
  const first = slopeAt(box, low);
  return low + (high - low) * share(-first, slopeAt(box, high) - first);
}

function slopeAt({ min, max }: BareBox, t: number): number {
  let slope = 0;
  for (let axis = 0; axis < 3; axis++) {
    const coordinate = line.origin[axis] + t * line.direction[axis];
    slope += (coordinate - Math.min(Math.max(coordinate, min[axis]), max[axis])) * line.direction[axis];
  }
  return slope;
}
