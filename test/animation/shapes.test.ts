import { box3, mat4, quat, vec3 } from 'trihedron';
import { createModel, ModelInstance } from 'trihedron/animation';
import { expect, test, vi } from 'vitest';
import { mergeMeshes } from '../../bench/shapes/arena.js';
import { Deformer } from '../../src/animation/deform/deformer.js';
import { animationKernels } from '../../src/wasm/modules/animation.js';
import { moved } from '../mesh/prism.js';
import { randomVector, seededRandom } from '../mesh/shapes.js';
import { creatureParts, JOINTS, placement } from './creature.js';
import { answer, expectBruteForceShapes, questionsAbout } from './shapes.js';

const model = createModel(creatureParts());
const skinnings = ['linear', 'dual-quaternion'];

function posed(skinning, transform = placement(), source = model) {
  const instance = new ModelInstance(source, { skinning });
  instance.transform = transform;
  instance.pose({ clip: 'Coil', time: 0.7 });
  instance.setMorphWeights('tube', [1.5, -0.75]);
  return instance;
}

test.each(skinnings)('shapes, points and rays meet a morphed character as brute force says, %s', (skinning) => {
  const instance = posed(skinning);
  expect(expectBruteForceShapes(instance, 8)).toBeGreaterThan(20);
  instance.transform = mat4.scaleLocal(placement(), [-1, 2, 0.5]);
  instance.setJoint('chest', { scale: [1.5, 0.5, 1] });
  instance.meshesNamed('helmet')[0].visible = false;
  expect(expectBruteForceShapes(instance, 8, 2)).toBeGreaterThan(20);
});

test.each([4, 8])('no vertex swings out of its boxes under dual quaternions, with %i joints each', (influences) => {
  const random = seededRandom(influences);
  const instance = posed('dual-quaternion', placement(), createModel(creatureParts({ influences })));
  for (let trial = 0; trial < 12; trial++) {
    for (const joint of JOINTS) {
      const rotation = quat.fromRotationVector(randomVector(random, trial / 4));
      const scale = vec3.addScalar(randomVector(random, trial % 3), 1);
      instance.setJoint(joint, { rotation, scale, translation: randomVector(random, trial % 2) });
    }
    const { min, max } = instance.bounds();
    const far = 1e-5 * vec3.distance(min, max);
    const { positions, indices } = mergeMeshes(instance);
    const lost = [...new Set(indices)].filter(
      (vertex) => !instance.closestPoint(vec3.load(positions, vertex * 3), { far }),
    );
    expect(lost).toEqual([]);
  }
});

test.each(skinnings)('the twins give the same bits, and no query skins a whole mesh, %s', (skinning) => {
  const questions = questionsAbout(mergeMeshes(posed(skinning)), 3, 12, 3);
  const survey = (instance) =>
    JSON.stringify(
      questions.map((question) => answer(instance, question)),
      (key, value) => (key === 'mesh' ? value.name : value),
    );
  const spies = ['deform', 'enclose'].map((name) => vi.spyOn(Deformer.prototype, name));
  const expected = survey(posed(skinning));
  const on = animationKernels.on.bind(animationKernels);
  vi.spyOn(animationKernels, 'on').mockImplementation((memory) => {
    const { searchClusters, spanClusters, spanMeshes } = animationKernels.twinsOn(memory);
    return { ...on(memory), searchClusters, spanClusters, spanMeshes };
  });
  expect(survey(posed(skinning, placement(), createModel(creatureParts())))).toBe(expected);
  for (const spy of spies) expect(spy).not.toHaveBeenCalled();
  vi.restoreAllMocks();
});

test.each(skinnings)('far from the origin the answers are those near it, %s', (skinning) => {
  const offset = [6e6, -2e5, 1e7];
  const [near, far] = [posed(skinning), posed(skinning, mat4.translateWorld(placement(), offset))];
  let count = 0;
  for (const { shape, way, point } of questionsAbout(mergeMeshes(near), 3, 30, 4)) {
    const there = moved(shape, offset);
    expect(far.sweep(there, way)?.distance ?? -1).toBeCloseTo(near.sweep(shape, way)?.distance ?? -1, 6);
    expect(far.closestPoint(vec3.add(point, offset)).distance).toBeCloseTo(near.closestPoint(point).distance, 7);
    expect(far.overlap(there).length).toBe(near.overlap(shape).length);
    count += far.overlap(there).length;
  }
  expect(count).toBeGreaterThan(10);
});

test('a hit names its mesh and its joint, goes to out, and is not found on a hidden mesh', () => {
  const instance = new ModelInstance(model);
  const [helmet] = instance.meshesNamed('helmet');
  const above = { center: vec3.add(box3.center(instance.bounds()), [0, 9, 0]), radius: 0.5 };
  const hit = instance.sweep(above, [0, -20, 0]);
  expect(hit).toMatchObject({ joint: 'head', depth: 0 });
  const out = instance.sweep(moved(above, [0, -18, 0]), [0, 20, 0]);
  expect(instance.sweep(above, [0, -20, 0], undefined, out)).toBe(out);
  expect(out).toEqual(hit);
  const everything = () => instance.overlap({ center: [0, 0, 0], radius: 100 });
  expect(everything().filter(({ mesh }) => mesh === helmet).length).toBe(4);
  for (const mesh of instance.meshes) mesh.visible = false;
  expect([everything(), instance.closestPoint([0, 0, 0]), instance.sweep(above, [0, -20, 0])]).toEqual([
    [],
    null,
    null,
  ]);
  expect(() => instance.overlap({ radius: 1 })).toThrow(expect.objectContaining({ caller: 'ModelInstance.overlap' }));
});

test('many rays give what each gives alone, in a list or in flat arrays', () => {
  const instance = posed('linear');
  const rays = questionsAbout(mergeMeshes(instance), 3, 30, 5).map(({ ray }) => ray);
  const options = { far: 0.2 };
  const hits = rays.map((ray) => instance.raycast(ray, options));
  expect(new Set(hits.map(Boolean)).size).toBe(2);
  expect(instance.raycastMany(rays, options)).toEqual(hits);
  const packed = {
    origins: rays.flatMap(({ origin }) => origin),
    directions: rays.flatMap(({ direction }) => direction),
  };
  const flat = instance.raycastMany(packed, options);
  expect([...flat.distances]).toEqual(hits.map((hit) => hit?.distance ?? Infinity));
  expect([...flat.points]).toEqual(hits.flatMap((hit) => hit?.point ?? [0, 0, 0]));
  expect([...flat.meshes]).toEqual(hits.map((hit) => instance.meshes.indexOf(hit?.mesh)));
  expect([...flat.nodes]).toEqual(hits.map((hit) => hit?.node ?? -1));
  expect(instance.raycastMany(packed, options, flat)).toBe(flat);
  expect(() => instance.raycastMany(packed, options, { ...flat, nodes: [] })).toThrow(/out.nodes has 0 numbers/);
});
