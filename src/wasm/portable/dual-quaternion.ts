// One vertex under a blend of dual quaternions. Its joints' stretches are blended linearly, and act first.
import { dot } from './numbers.js';

/** After `endBlend`, the posed vertex. Until then, the weighted sum of the stretched ones. */
export let blendedX: number = 0;
export let blendedY: number = 0;
export let blendedZ: number = 0;
let total: number = 0;

let pivotX: number = 0;
let pivotY: number = 0;
let pivotZ: number = 0;
let pivotW: number = 0;
let realX: number = 0;
let realY: number = 0;
let realZ: number = 0;
let realW: number = 0;
let dualX: number = 0;
let dualY: number = 0;
let dualZ: number = 0;
let dualW: number = 0;

/** Takes the rotation of the strongest joint. Each of the others is added on its side. */
export function beginBlend(x: number, y: number, z: number, w: number): void {
  pivotX = x;
  pivotY = y;
  pivotZ = z;
  pivotW = w;
  realX = realY = realZ = realW = dualX = dualY = dualZ = dualW = 0;
  blendedX = blendedY = blendedZ = total = 0;
}

export function addJoint(
  weight: number,
  x: number,
  y: number,
  z: number,
  w: number,
  dx: number,
  dy: number,
  dz: number,
  dw: number,
): void {
  const signed = dot(x, y, z, pivotX, pivotY, pivotZ) + w * pivotW < 0 ? -weight : weight;
  realX += signed * x;
  realY += signed * y;
  realZ += signed * z;
  realW += signed * w;
  dualX += signed * dx;
  dualY += signed * dy;
  dualZ += signed * dz;
  dualW += signed * dw;
}

export function addStretched(weight: number, x: number, y: number, z: number): void {
  blendedX += weight * x;
  blendedY += weight * y;
  blendedZ += weight * z;
  total += weight;
}

export function endBlend(): void {
  const x = blendedX / total;
  const y = blendedY / total;
  const z = blendedZ / total;
  const scale = 2 / (dot(realX, realY, realZ, realX, realY, realZ) + realW * realW);
  const halfX = realY * z - realZ * y + realW * x + dualX;
  const halfY = realZ * x - realX * z + realW * y + dualY;
  const halfZ = realX * y - realY * x + realW * z + dualZ;
  blendedX = x + scale * (realY * halfZ - realZ * halfY + realW * dualX - dualW * realX);
  blendedY = y + scale * (realZ * halfX - realX * halfZ + realW * dualY - dualW * realY);
  blendedZ = z + scale * (realX * halfY - realY * halfX + realW * dualZ - dualW * realZ);
}
