import fc from 'fast-check';
import { conventions, mat4, quat, vec3 } from 'trihedron';
import { expect, test } from 'vitest';
import { expectClose } from '../support/close.js';

const [X, Y, Z] = [
  [1, 0, 0],
  [0, 1, 0],
  [0, 0, 1],
];
const minus = (v) => v.map((part) => 0 - part);

// Each engine's camera as its own documents give it. Its right is derived here from the hand, and not listed.
const GL = { looks: minus(Z), up: Y, hand: 1 };
const LEFT = { looks: Z, up: Y, hand: -1 };
const UNREAL = { looks: X, up: Z, hand: -1 };
// biome-ignore format: a table
const ENGINES = {
  gltf: { faces: Z, up: Y, meters: 1, camera: GL },
  three: { faces: Z, up: Y, meters: 1, camera: GL },
  godot: { faces: Z, up: Y, meters: 1, camera: GL },
  maya: { faces: Z, up: Y, meters: 0.01, camera: GL },
  minecraft: { faces: Z, up: Y, meters: 1, camera: GL },
  opengl: { faces: minus(Z), up: Y, meters: 1, camera: GL },
  unity: { faces: Z, up: Y, meters: 1, camera: LEFT },
  babylon: { faces: Z, up: Y, meters: 1, camera: LEFT },
  direct3d: { faces: Z, up: Y, meters: 1, camera: LEFT },
  blender: { faces: minus(Y), up: Z, meters: 1, camera: GL },
  '3dsmax': { faces: minus(Y), up: Z, meters: 0.0254, camera: GL },
  unreal: { faces: X, up: Z, meters: 0.01, camera: UNREAL },
  'unreal-import': { faces: Y, up: Z, meters: 0.01, camera: UNREAL },
  ros: { faces: X, up: Z, meters: 1, camera: { looks: X, up: Z, hand: 1 } },
  opencv: { faces: Z, up: minus(Y), meters: 1, camera: { looks: Z, up: minus(Y), hand: 1 } },
};
const names = conventions.names();
const pairs = names.flatMap((from) => names.map((to) => [from, to]));

const between = (low, high) => fc.integer({ min: low * 1000, max: high * 1000 }).map((value) => value / 1000);
const triple = (low, high) => fc.tuple(between(low, high), between(low, high), between(low, high));
const rotation = triple(-3, 3).map((angles) => quat.fromEuler(angles, 'XYZ'));
const rigid = fc.record({ translation: triple(-9, 9), rotation }).map((parts) => mat4.compose(parts));
const affine = fc
  .record({ translation: triple(-9, 9), rotation, scale: triple(0.5, 2), shear: triple(-1, 1) })
  .map((parts) => mat4.compose(parts));

/** Where a point falls on a picture of 800 by 600, and its distance in metres, for a camera of the given kind. */
function pixel(view, point, { looks, up, hand }, meters) {
  const seen = mat4.transformPoint(view, point);
  const distance = vec3.dot(seen, looks);
  const across = hand * vec3.dot(seen, vec3.cross(looks, up));
  return [400 + (500 * across) / distance, 300 - (500 * vec3.dot(seen, up)) / distance, distance * meters];
}

function expectSamePixels(from, to, cameraToWorld, modelToWorld, offset) {
  const [source, target] = [from, to].map((side) => ({
    camera: ENGINES[side.camera ?? side].camera,
    meters: ENGINES[side.world ?? side].meters,
  }));
  const converter = conventions.between(from, to);
  const placed = mat4.transformPoint(cameraToWorld, vec3.addScaled(offset, source.camera.looks, 5));
  const vertex = mat4.transformPoint(mat4.invert(modelToWorld), placed);
  const view = mat4.invert(cameraToWorld);
  const expected = pixel(view, placed, source.camera, source.meters);

  const converted = mat4.transformPoint(converter.matrix(modelToWorld), converter.point(vertex));
  for (const newView of [converter.view(view), mat4.invert(converter.camera(cameraToWorld))]) {
    expectClose(pixel(newView, converted, target.camera, target.meters), expected, 1e-8);
  }
}

test('a converted scene through the converted camera gives the same pixels, for every pair', () => {
  const property = fc.property(rigid, affine, triple(-2, 2), (...scene) => {
    for (const [from, to] of pairs) expectSamePixels(from, to, ...scene);
  });
  fc.assert(property, { numRuns: 20 });
});

test("the pixels are the same when one engine's world has another's camera", () => {
  const side = fc.record({ world: fc.constantFrom(...names), camera: fc.constantFrom(...names) });
  fc.assert(fc.property(side, side, rigid, affine, triple(-2, 2), expectSamePixels), { numRuns: 1000 });
});

test('a model keeps its front, its top and its size, and mirrors only between hands', () => {
  expect(names).toEqual(Object.keys(ENGINES));
  for (const [from, to] of pairs) {
    const [source, target] = [ENGINES[from], ENGINES[to]];
    const converter = conventions.between(from, to);
    expect(converter.direction(source.faces)).toEqual(target.faces);
    expect(converter.normal(source.up)).toEqual(target.up);
    expectClose(vec3.length(converter.point([2, 3, 6])) * target.meters, 7 * source.meters);
    expect(converter.mirrors).toBe(source.camera.hand !== target.camera.hand);
  }
});

test.each([
  ['gltf', 'blender', [1, -3, 2]],
  ['gltf', 'unity', [-1, 2, 3]],
  ['gltf', 'unreal-import', [100, 300, 200]],
  ['unity', 'ros', [3, -1, 2]],
])('%s to %s moves a point as the tools themselves do', (from, to, expected) => {
  expect(conventions.between(from, to).point([1, 2, 3])).toEqual(expected);
});

test('rotations and matrices are conjugated by the basis, perspective included', () => {
  const anyMatrix = fc.array(between(-3, 3), { minLength: 16, maxLength: 16 });
  const property = fc.property(fc.constantFrom(...pairs), rotation, anyMatrix, ([from, to], q, m) => {
    const converter = conventions.between(from, to);
    const conjugate = (matrix) => mat4.chain(mat4.invert(converter.basis), matrix, converter.basis);
    expectClose(converter.matrix(m), conjugate(m), 1e-10);
    expectClose(mat4.fromQuat(converter.rotation(q)), conjugate(mat4.fromQuat(q)));
  });
  fc.assert(property, { numRuns: 500 });
});

test('out may be the input', () => {
  const converter = conventions.between('blender', 'unreal');
  const m = Array.from({ length: 16 }, (_, index) => index + 1);
  const inputs = {
    point: m.slice(0, 3),
    direction: m.slice(0, 3),
    rotation: m.slice(0, 4),
    matrix: m,
    camera: m,
    view: m,
  };
  for (const [method, input] of Object.entries(inputs)) {
    const value = [...input];
    expect(converter[method](value, value)).toBe(value);
    expect(value).toEqual(converter[method](input));
  }
});

test("a user's own axes serve as a side, a world or a camera, and names take any case", () => {
  const m = mat4.compose({ translation: [1, 2, 3], rotation: quat.fromEuler([1, 2, 3], 'XYZ') });
  const own = conventions.between({ forward: 'x', up: '+Z', right: '+y', metersPerUnit: 0.01 }, 'Blender');
  expect(own.camera(m)).toEqual(conventions.between('UNREAL', 'blender').camera(m));
  const optical = { world: { forward: '+x', up: '+z', right: '-y' }, camera: { forward: '+z', up: '-y', right: '+x' } };
  expect(conventions.between(optical, 'maya').view(m)).toEqual(
    conventions.between({ world: 'ros', camera: 'opencv' }, 'maya').view(m),
  );
});

test.each([
  ['untiy', /to is 'untiy'.*unity, babylon/],
  ['constructor', /must be one of/],
  [undefined, /must be one of/],
  [{ world: 'ros' }, /to\.camera/],
  [{ forward: '+x', up: '-x', right: '+y' }, /each of x, y and z once/],
  [{ forward: 'north', up: '+z', right: '+y' }, /to\.forward is 'north'/],
  [{ forward: '+x', up: '+z', right: '+y', metersPerUnit: 0 }, /metersPerUnit is 0/],
])('%j is refused, with the cause', (side, message) => {
  expect(() => conventions.between('gltf', side)).toThrow(RangeError);
  expect(() => conventions.between('gltf', side)).toThrow(message);
});
