import { mat4 } from 'trihedron';
import { clipBounds, createModel, ModelInstance, raycastInstances } from 'trihedron/animation';
import { describe, expect, test } from 'vitest';
import { seededRandom } from '../../bench/harness.js';
import { buildTree } from '../../src/animation/queries/clusters.js';
import * as layout from '../../src/wasm/layouts/clusters.js';
import { expectClose } from '../support/close.js';
import { creatureParts, tetrahedron } from './creature.js';

const rise = (duration) => ({
  channels: [{ node: 0, path: 'translation', times: [0, duration], values: [0, 0, 0, 0, 1, 0] }],
});

test.each([0.1, 0.7, 32 / 30, 1 / 3])(
  'a loop of %d seconds begins again at each multiple, as it is typed',
  (duration) => {
    const instance = new ModelInstance(createModel({ nodes: [{}], clips: [rise(duration)] }));
    const heightAt = (time) => {
      instance.pose({ time, loop: true });
      return instance.worldMatrix(0)[13];
    };
    for (const loops of [-7, -1, 1, 2, 3, 10, 100]) {
      expect(heightAt(loops * duration)).toBeLessThan(1e-5);
      expectClose(heightAt((loops - 1e-3) * duration), 0.999, 1e-5);
    }
  },
);

test.each([
  ['a scale', (instance) => instance.setJoint('hips', { scale: [1e200, 1e200, 1e200] })],
  [
    'scales that multiply to infinity',
    (instance) => [0, 1, 2].map((node) => instance.setJoint(node, { scale: [1e200, 1e200, 1e200] })),
  ],
  ['a morph weight', (instance) => instance.setMorphWeights('tube', [1e300, -1e300])],
])('an instance that %s throws past the floats takes no ray from its crowd', (_, overflow) => {
  const model = createModel(creatureParts());
  const [near, far] = [new ModelInstance(model), new ModelInstance(model)];
  far.transform = mat4.translation([100, 0, 0]);
  overflow(far);
  const hit = raycastInstances([far, near], { origin: [0, 1.6, 5], direction: [0, 0, -1] });
  expect(hit.instance).toBe(near);
  expectClose(hit.distance, 4.7, 1e-6);
});

test('a filter may change and cast the very ray that is being cast', () => {
  const instance = new ModelInstance(createModel(creatureParts()));
  const ray = { origin: [0, 1.6, 5], direction: [0, 0, -1] };
  const options = {
    filter() {
      ray.origin[0] = 50;
      options.far = 1;
      return instance.raycast(ray) === null;
    },
  };
  expectClose(raycastInstances([instance], ray, options).distance, 4.7, 1e-6);
});

test('one huge triangle leaves the clusters of the small ones small', () => {
  const random = seededRandom();
  const positions = [1e5, 0, 0, 0, 1e5, 0, 0, 0, 1e5];
  for (let triangle = 0; triangle < 3000; triangle++) {
    const [x, y] = [random(), random()];
    positions.push(x, y, 0, x + 0.01, y, 0, x, y + 0.01, 0);
  }
  const { words, root } = buildTree(
    createModel({ nodes: [], meshes: [{ attributes: { positions } }] }).meshes[0],
    false,
  );
  const doubles = new Float64Array(words.buffer);
  const widths = (cluster) => {
    if (words[(cluster + layout.CLUSTER_TRIANGLE_COUNT) / 4] > 0)
      return [doubles[(cluster + layout.CLUSTER_BYTES + layout.BOX_HALF) / 8]];
    return [layout.CLUSTER_FIRST, layout.CLUSTER_SECOND].flatMap((half) =>
      widths(cluster - words[(cluster + half) / 4]),
    );
  };
  // Six triangles picked at random would span most of the square.
  expect(widths(root).filter((half) => half > 0.1).length).toBeLessThan(5);
});

test("clipBounds holds each node's spike where every node has its own key times", () => {
  const count = 400;
  const nodes = [{ translation: [0, 0, 7] }, ...Array.from({ length: count }, () => ({ parent: 0, meshes: [0] }))];
  const channels = nodes.slice(1).map((_, index) => ({
    node: index + 1,
    path: 'translation',
    times: [0, 1e-4, 2e-4].map((time) => time + (index + 0.37) / count),
    values: [0, 0, 0, index === 123 ? 50 : 1, index === 321 ? -9 : 0, 0, 0, 0, 0],
  }));
  const model = createModel({ nodes, meshes: [tetrahedron()], clips: [{ channels }] });
  expect(clipBounds(model, 0)).toEqual({ min: [0, -9, 7], max: [51, 1, 8] });
});

describe('a clip that shows and hides nodes', () => {
  const model = createModel({
    nodes: [
      { name: 'flash', hidden: true, meshes: [0], translation: [0, 0, 3] },
      { name: 'arm' },
      { name: 'sword', parent: 1, meshes: [0] },
    ],
    meshes: [tetrahedron()],
    clips: [
      {
        channels: [],
        visibility: [
          { node: 0, times: [0, 1], values: [0, 1] },
          { node: 1, times: [0, 2], values: [1, 0] },
        ],
      },
    ],
  });
  const ray = { origin: [0.1, 0.1, 9], direction: [0, 0, -1] };

  test.each([
    [0, [true, false], 'sword', [0, 1]],
    [1, [true, true], 'flash', [0, 4]],
    [2, [false, true], 'flash', [3, 4]],
  ])('decides at %d seconds what is bounded and hit, and never writes visible', (time, shown, hit, depths) => {
    const instance = new ModelInstance(model);
    instance.pose({ time });
    instance.pose(instance.savePose());
    const { min, max } = instance.bounds();
    expect(instance.meshes.map(({ name, visible }) => [name, visible])).toEqual([
      ['sword', true],
      ['flash', true],
    ]);
    expect(instance.meshes.map((mesh) => [mesh.shown, mesh.indices.length])).toEqual(
      shown.map((is) => [is, is ? 12 : 0]),
    );
    expect([instance.raycast(ray).mesh.name, min[2], max[2]]).toEqual([hit, ...depths]);
  });

  test('follows the heavier side of a blend', () => {
    const instance = new ModelInstance(model);
    const shownAt = (weight) => {
      instance.pose({ time: 1, weight });
      return instance.meshes[1].shown;
    };
    expect([shownAt(0.4), shownAt(0.6)]).toEqual([false, true]);
  });
});

test("derived tangents follow the normal map's coordinates", () => {
  const attributes = {
    positions: [0, 0, 0, 1, 0, 0, 0, 1, 0],
    uvs: [
      [0, 0, 1, 0, 0, 1],
      [0, 0, 0, 1, 1, 0],
    ],
  };
  const tangentOf = (uvSet) => {
    const materials = [{ normalTexture: { image: 0, uvSet } }];
    const parts = {
      nodes: [{ meshes: [0] }],
      meshes: [{ attributes, material: 0 }],
      materials,
      images: [{ bytes: null }],
    };
    return new ModelInstance(createModel(parts)).meshes[0].tangents.slice(0, 3);
  };
  expectClose(
    [tangentOf(0), tangentOf(1)],
    [
      [1, 0, 0],
      [0, 1, 0],
    ],
    1e-7,
  );
});
