// What normals and tangents share: each triangle lends a unit vector to its vertices, weighted by its angle there.
import { rangeError, typeError } from '../errors/index.js';
import { angleOf } from '../math/support/exact-angles.js';
import { cross } from '../math/vec3/directions.js';
import { dot, length } from '../math/vec3/measure.js';
import type { Float32Result } from '../types/buffers.js';
import type { Three } from '../types/tuples.js';
import type { Triangles } from './read.js';

/** One triangle at a time, in arrays that are reused. */
export class Face {
  readonly vertices: Three = [0, 0, 0];
  /** The edges from the first corner to the second and to the third. */
  readonly toSecond: Three = [0, 0, 0];
  readonly toThird: Three = [0, 0, 0];
  /** Their cross product, and its length. */
  readonly normal: Three = [0, 0, 0];
  doubleArea = 0;

  /** Takes the triangle that begins at `indices[first]`. Gives false if its area is nothing but rounding. */
  read({ positions, indices }: Triangles, first: number): boolean {
    const { vertices, toSecond, toThird } = this;
    for (let corner = 0; corner < 3; corner++) vertices[corner] = indices[first + corner];
    for (let axis = 0; axis < 3; axis++) {
      toSecond[axis] = positions[vertices[1] * 3 + axis] - positions[vertices[0] * 3 + axis];
      toThird[axis] = positions[vertices[2] * 3 + axis] - positions[vertices[0] * 3 + axis];
    }
    this.doubleArea = length(cross(toSecond, toThird, this.normal));
    // A sliver's normal is noise, and one of its angles is wide enough to let that in.
    return this.doubleArea > 1e-12 * Math.max(dot(toSecond, toSecond), dot(toThird, toThird));
  }

  angleAt(corner: number): number {
    const shared = dot(this.toSecond, this.toThird);
    const edge = corner === 1 ? this.toSecond : this.toThird;
    return angleOf(this.doubleArea, corner === 0 ? shared : dot(edge, edge) - shared);
  }
}

/** Adds `weight` times `vector` to the three numbers at `at`. */
export function accumulate(sums: Float64Array, at: number, vector: Three, weight: number): void {
  sums[at] += vector[0] * weight;
  sums[at + 1] += vector[1] * weight;
  sums[at + 2] += vector[2] * weight;
}

/** The array for a result: `out`, if it is long enough, or else a new one. */
export function resultArray(caller: string, needed: number, options: object | undefined, out?: Float32Array) {
  if (ArrayBuffer.isView(options))
    throw typeError('wrong-type', caller, 'out comes after the options, which may be {}.', { argument: 'options' });
  if (out && !(out.length >= needed)) {
    throw rangeError('wrong-length', caller, `out has ${out.length} numbers, but needs ${needed}.`, {
      argument: 'out',
      length: out.length,
      expected: needed,
    });
  }
  return (out ?? new Float32Array(needed)) as Float32Result;
}
