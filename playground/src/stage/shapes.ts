import { type Vec3, vec3 } from 'trihedron';
import type { Geometry } from './sketch.js';

/** Flat faces, each a fan of corners that run counter-clockwise from its front. */
export function polygons(...faces: readonly (readonly Vec3[])[]): Geometry {
  const corners = faces.flatMap((face) => face.slice(2).flatMap((corner, index) => [face[0], face[index + 1], corner]));
  return {
    positions: new Float32Array(corners.flatMap((corner) => Array.from(corner))),
    indices: Uint32Array.from(corners.keys()),
  };
}

/** Corner `index` is at `max` along x if its bit 0 is set, along y if bit 1 is, and along z if bit 2 is. */
export function boxCorners(min: Vec3, max: Vec3): Vec3[] {
  return Array.from({ length: 8 }, (_, index) => [
    (index & 1 ? max : min)[0],
    (index & 2 ? max : min)[1],
    (index & 4 ? max : min)[2],
  ]);
}

const boxFaces = [
  [0, 4, 6, 2],
  [1, 3, 7, 5],
  [0, 1, 5, 4],
  [2, 6, 7, 3],
  [0, 2, 3, 1],
  [4, 5, 7, 6],
];

export function box(min: Vec3, max: Vec3): Geometry {
  const corners = boxCorners(min, max);
  return polygons(...boxFaces.map((face) => face.map((index) => corners[index])));
}

/** A rectangle in the plane z = 0 that faces +Z. */
export function rectangle(left: number, bottom: number, right: number, top: number): Vec3[] {
  return [
    [left, bottom, 0],
    [right, bottom, 0],
    [right, top, 0],
    [left, top, 0],
  ];
}

/** `count + 1` values of `at`, from 0 to 1. */
export function samples<Value>(count: number, at: (t: number) => Value): Value[] {
  return Array.from({ length: count + 1 }, (_, index) => at(index / count));
}

/** A sheet of `(columns + 1) · (rows + 1)` vertices, row by row. Its front is where `u` runs right and `v` up. */
export function sheet(columns: number, rows: number, at: (u: number, v: number) => Vec3): Geometry {
  const indices: number[] = [];
  for (let row = 0; row < rows; row++) {
    for (let column = 0; column < columns; column++) {
      const below = row * (columns + 1) + column;
      const above = below + columns + 1;
      indices.push(below, below + 1, above + 1, below, above + 1, above);
    }
  }
  const points = samples(rows, (v) => samples(columns, (u) => at(u, v)));
  return { positions: new Float32Array(points.flat(2)), indices: new Uint32Array(indices) };
}

/** The point of the unit sphere that is `u` of the way round from +Z, and `v` of the way up from its foot. */
export function onSphere(u: number, v: number): Vec3 {
  const ring = Math.sin(Math.PI * v);
  return [ring * Math.sin(2 * Math.PI * u), -Math.cos(Math.PI * v), ring * Math.cos(2 * Math.PI * u)];
}

export function sphere(columns = 48, rows = 24): Geometry & { normals: Float32Array } {
  const geometry = sheet(columns, rows, onSphere);
  return { ...geometry, normals: geometry.positions.slice() };
}

export function pointsOf(positions: Float32Array): Vec3[] {
  return Array.from({ length: positions.length / 3 }, (_, index) => vec3.load(positions, 3 * index));
}
