// The shape of the query in flight: all within `radius` of its axis, which runs from `start` to `start + axis`. A
// sphere's axis has no length. A sweep moves it by `length` along the unit vector `direction`.
import { dot, largest } from './numbers.js';

export let startX: number = 0;
export let startY: number = 0;
export let startZ: number = 0;
export let axisX: number = 0;
export let axisY: number = 0;
export let axisZ: number = 0;
export let axisSquared: number = 0;
export let radius: number = 0;
/** The largest coordinate of `start`, and of `axis`, in size. */
export let remoteness: number = 0;
export let axisSize: number = 0;

export let directionX: number = 0;
export let directionY: number = 0;
export let directionZ: number = 0;
export let length: number = 0;

export function setShape(x: number, y: number, z: number, toX: number, toY: number, toZ: number, reach: number): void {
  startX = x;
  startY = y;
  startZ = z;
  axisX = toX;
  axisY = toY;
  axisZ = toZ;
  axisSquared = dot(toX, toY, toZ, toX, toY, toZ);
  radius = reach;
  remoteness = largest(x, y, z);
  axisSize = largest(toX, toY, toZ);
}

export function setPath(x: number, y: number, z: number, distance: number): void {
  directionX = x;
  directionY = y;
  directionZ = z;
  length = distance;
}
