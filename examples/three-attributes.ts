// Transforms a three.js geometry in place, on SIMD. Run it with `npx tsx examples/three-attributes.ts`.
import * as THREE from 'three';
import { transformNormals, transformPoints, type VertexArray } from 'trihedron/batch';

type Attribute = THREE.BufferAttribute | THREE.InterleavedBufferAttribute;

/** An attribute's own numbers, with no copy. */
function verticesOf(attribute: Attribute): VertexArray {
  const { array, count } = attribute;
  if (!(array instanceof Float32Array)) throw new TypeError('A quantized attribute cannot hold the results.');
  return 'data' in attribute ? { array, offset: attribute.offset, stride: attribute.data.stride, count } : array;
}

/** What `geometry.applyMatrix4(matrix)` does to positions and normals. */
function applyMatrix(geometry: THREE.BufferGeometry, { elements }: THREE.Matrix4): void {
  const { position, normal } = geometry.attributes;
  transformPoints(elements, verticesOf(position), verticesOf(position));
  transformNormals(elements, verticesOf(normal), verticesOf(normal));
  position.needsUpdate = normal.needsUpdate = true;
  geometry.boundingBox = geometry.boundingSphere = null;
}

/** The same vertices in one buffer: a position, a normal and a UV each. */
function interleave(source: THREE.BufferGeometry): THREE.BufferGeometry {
  const buffer = new THREE.InterleavedBuffer(new Float32Array(8 * source.attributes.position.count), 8);
  const geometry = new THREE.BufferGeometry();
  for (const [name, offset] of Object.entries({ position: 0, normal: 3, uv: 6 })) {
    const { array, itemSize } = source.attributes[name];
    for (let at = 0; at < array.length; at++)
      buffer.array[8 * Math.floor(at / itemSize) + offset + (at % itemSize)] = array[at];
    geometry.setAttribute(name, new THREE.InterleavedBufferAttribute(buffer, itemSize, offset));
  }
  return geometry;
}

const matrix = new THREE.Matrix4()
  .makeRotationY(1)
  .scale(new THREE.Vector3(1, 3, -2))
  .setPosition(4, 0, 0);
const knot = () => new THREE.TorusKnotGeometry(1, 0.3, 256, 32);

for (const [label, create] of Object.entries({ Packed: knot, Interleaved: () => interleave(knot()) })) {
  const ours = create();
  applyMatrix(ours, matrix);

  // For comparison.
  const theirs = create().applyMatrix4(matrix);
  let gap = 0;
  for (const [name, { array }] of Object.entries(theirs.attributes)) {
    for (let at = 0; at < array.length; at++)
      gap = Math.max(gap, Math.abs(array[at] - ours.attributes[name].array[at]));
  }
  console.log(
    `${label}: ${ours.attributes.position.count} vertices, at most ${gap.toExponential(0)} from three.js's own`,
  );
}
