import { readHit, writeRay, writeRaycastOptions } from '../../src/mesh/ray-record.js';
import { KernelMemory } from '../../src/wasm/memory.js';
import { intersectTriangle, prepareRay } from '../../src/wasm/twins/mesh/triangle.js';
import { triangleCount } from './shapes.js';

const memory = new KernelMemory(new ArrayBuffer(256));

/** The triangle test on every triangle, with no boxes: what a tree must give, to the last bit. */
export function bruteForce(mesh, ray, options) {
  writeRaycastOptions('bruteForce', memory, 0, options);
  if (!writeRay('bruteForce', memory, 0, ray)) return null;
  prepareRay(memory, 0);
  const at = (corner) => (mesh.indices?.[corner] ?? corner) * 3;
  for (let triangle = 0; triangle < triangleCount(mesh); triangle++) {
    intersectTriangle(
      memory,
      0,
      mesh.positions,
      at(triangle * 3),
      at(triangle * 3 + 1),
      at(triangle * 3 + 2),
      triangle,
    );
  }
  return readHit(memory, 0);
}
