import { BoxGeometry, PlaneGeometry, SphereGeometry, TorusGeometry } from 'three';
import { vec3 } from 'trihedron';
import { vertexNormals, vertexTangents } from 'trihedron/mesh';
import { describe, expect, test } from 'vitest';
import { expectClose } from '../support/close.js';
import { cube, meshOf, placed, unindexed } from './shapes.js';

const diagonals = (positions) => positions.map((value) => (2 * value - 1) / Math.sqrt(3));
const repeated = (values, count) => Array.from({ length: count }, () => values).flat();

describe('vertexNormals', () => {
  test.each([
    [1, 0],
    [1e-30, 0],
    [1e30, 0],
    [1, 1e12],
  ])("point along a cube's diagonals however its faces are cut, at scale %d and offset %d", (scale, offset) => {
    expectClose([...vertexNormals(placed(cube, scale, [offset, 0, 0]))], diagonals(cube.positions), 1e-7);
  });

  test('by area are those of three.js', () => {
    const geometry = new TorusGeometry(1, 0.4, 7, 9);
    geometry.computeVertexNormals();
    expectClose(vertexNormals(meshOf(geometry), { weighting: 'area' }), geometry.attributes.normal.array, 1e-6);
  });

  test('keep a crease at split vertices, unless welded', () => {
    const box = new BoxGeometry();
    expectClose(vertexNormals(meshOf(box)), box.attributes.normal.array);
    const loose = unindexed(cube);
    expectClose([...vertexNormals(loose, { weld: true })], diagonals(loose.positions), 1e-7);
  });

  test('owe nothing to a triangle with no area, and are zero where there is no other', () => {
    const positions = [0, 0, 0, 1, 0, 0, 0, 1, 0, 0.1, 0.2, 0.3, -0.3, -0.6, -0.9];
    const normals = vertexNormals({ positions, indices: [0, 1, 2, 0, 3, 4, 1, 1, 2] });
    expectClose([...normals], [...repeated([0, 0, 1], 3), ...repeated([0, 0, 0], 2)], 0);
    expect(vertexNormals({ positions: [] })).toHaveLength(0);
  });

  test('go to out, which may be the positions', () => {
    const mesh = placed(cube, 1, [0, 0, 0], Float32Array);
    expect(vertexNormals(mesh, {}, mesh.positions)).toBe(mesh.positions);
    expect(mesh.positions).toEqual(vertexNormals(cube));
    expect(() => vertexNormals(cube, {}, new Float32Array(3))).toThrow(/out has 3 numbers, but needs 24/);
    expect(() => vertexNormals(cube, new Float32Array(24))).toThrow(/out comes after the options/);
    expect(() => vertexNormals(cube, { weighting: 'even' })).toThrow(/weighting is 'even'/);
  });
});

describe('vertexTangents', () => {
  const plane = new PlaneGeometry(2, 2, 2, 1);
  const textured = (uvOf) => {
    const mesh = meshOf(plane);
    return { ...mesh, uvs: Array.from({ length: 6 }, (_, vertex) => uvOf(...mesh.positions.slice(vertex * 3))).flat() };
  };

  test.each([
    ['upright', (x, y) => [x, y], [1, 0, 0, 1]],
    ['mirrored in u', (x, y) => [-x, y], [-1, 0, 0, -1]],
    ['mirrored in v', (x, y) => [x, -y], [1, 0, 0, -1]],
    ['turned', (x, y) => [y, -x], [0, 1, 0, 1]],
    ['tiny', (x, y) => [x * 1e-20, y * 1e-20], [1, 0, 0, 1]],
  ])('follow u, and sign the bitangent to follow v, for a texture that is %s', (_, uvOf, tangent) => {
    expectClose([...vertexTangents(textured(uvOf))], repeated(tangent, 6));
  });

  test("point the bitangent up the image under glTF's convention too", () => {
    const mesh = textured((x, y) => [x, 1 - y]);
    expectClose([...vertexTangents(mesh, { uvOrigin: 'top-left' })], repeated([1, 0, 0, 1], 6));
  });

  test('keep the bitangent along v when the normals face the other way', () => {
    const mesh = { ...textured((x, y) => [x, y]), normals: repeated([0, 0, -5], 6) };
    expectClose([...vertexTangents(mesh)], repeated([1, 0, 0, -1], 6));
  });

  test('do not cancel on the seam of a mirror', () => {
    const tangents = vertexTangents(textured((x, y) => [Math.abs(x), y]));
    for (let vertex = 0; vertex < 6; vertex++) {
      const [x, y, z, sign] = tangents.slice(vertex * 4);
      expectClose([x, y, z], [sign, 0, 0]);
      if (vertex % 3 !== 1) expect(sign).toBe((vertex % 3) - 1);
    }
  });

  test('run east on a globe, at right angles to the normals', () => {
    const globe = new SphereGeometry(1, 64, 32);
    const normals = globe.attributes.normal.array;
    const tangents = vertexTangents({ ...meshOf(globe), normals, uvs: globe.attributes.uv.array });
    for (let vertex = 2 * 65; vertex < 31 * 65; vertex++) {
      const normal = vec3.load(normals, vertex * 3);
      const tangent = vec3.load(tangents, vertex * 4);
      // On the seam only one side's triangles count, which turns a tangent by up to half a segment.
      expect(vec3.angleBetween(tangent, vec3.cross([0, 1, 0], normal))).toBeLessThan(
        (vertex % 65) % 64 ? 5e-3 : Math.PI / 64,
      );
      expectClose([vec3.dot(tangent, normal), vec3.length(tangent), tangents[vertex * 4 + 3]], [0, 1, 1], 1e-6);
    }
  });

  test('are still a frame where the UVs say nothing, or no triangle does', () => {
    const mesh = { ...cube, positions: [...cube.positions, 9, 9, 9], uvs: new Float32Array(18) };
    const [normals, tangents] = [vertexNormals(mesh), vertexTangents(mesh)];
    for (let vertex = 0; vertex < 9; vertex++) {
      const tangent = vec3.load(tangents, vertex * 4);
      expectClose([vec3.dot(tangent, vec3.load(normals, vertex * 3)), vec3.length(tangent)], [0, 1], 1e-6);
    }
  });

  test('need UVs for every vertex', () => {
    expect(() => vertexTangents(cube)).toThrow(/vertexTangents: uvs must be a flat array/);
    expect(() => vertexTangents({ ...cube, uvs: [0, 0] })).toThrow(/uvs for 1 vertices, but 8/);
    expect(() => vertexTangents({ ...cube, uvs: new Float32Array(16) }, { uvOrigin: 'top' })).toThrow(
      /uvOrigin is 'top'/,
    );
  });
});
