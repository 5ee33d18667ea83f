import { mat4 } from 'trihedron';
import { afterEach, expect, test, vi } from 'vitest';
import { expectClose } from '../support/close.js';
import { expectBruteForceHits, raysAt } from './brute-force.js';
import { creatureParts, placement } from './creature.js';
import { layersFor, variedParts } from './release-cases.js';

/** A fresh copy of the library, which meets this WebAssembly when it is first used. */
async function library(overrides) {
  vi.resetModules();
  vi.stubGlobal('WebAssembly', overrides && Object.assign(Object.create(WebAssembly), overrides));
  const { privateHeap } = await import('../../src/wasm/heap.js');
  const { animationKernels } = await import('../../src/wasm/modules/animation.js');
  return { ...(await import('trihedron/animation')), backend: animationKernels.backendOn(privateHeap().memory) };
}

afterEach(() => vi.unstubAllGlobals());

function refuse() {
  throw new RangeError('Refused.');
}

/** Everything that a kernel has a part in, for one pose of each kind. */
function survey({ createModel, ModelInstance }) {
  const rays = raysAt({ min: [2, -1, 1], max: [4, 1.5, 3] }, 150);
  return [4, 8].flatMap((influences) => {
    const parts = creatureParts({ influences });
    parts.nodes[1] = {
      ...parts.nodes[1],
      matrix: mat4.compose({ translation: [0, 0.75, 0], shear: [0.2, -0.1, 0.3] }),
    };
    const model = createModel(parts);
    return ['linear', 'dual-quaternion'].flatMap((skinning) =>
      ['Sway', 'Coil', 'pinned'].map((clip) => {
        const instance = new ModelInstance(model, { skinning });
        instance.transform = mat4.scaleLocal(placement(), [influences === 8 ? -1 : 1, 1, 1]);
        instance.pose({ clip: clip === 'pinned' ? 'Nod' : clip, time: 0.7 });
        if (clip === 'pinned') instance.setJointMatrices(0, instance.jointMatrices(0));
        const hits = rays.map((ray) => instance.raycast(ray));
        return {
          instance,
          matrices: [instance.worldMatrix('helmet'), instance.jointMatrices(0)],
          floats: [
            instance.bounds(),
            instance.meshes.map(({ positions, normals, tangents }) => [positions, normals, tangents]),
          ],
          hits: hits.map((hit) => hit && { triangle: hit.triangle, joint: hit.joint, distance: hit.distance }),
        };
      }),
    );
  });
}

test.each([
  ['modules may not be compiled', { Module: refuse }],
  ['no memory can be had', { Memory: refuse }],
  ['there is no WebAssembly', undefined],
])('the twins give what the kernels give, where %s', async (_, overrides) => {
  const simd = await library({});
  const expected = survey(simd);
  const plain = await library(overrides);
  expect([simd.backend, plain.backend]).toEqual(['simd', 'javascript']);
  for (const [index, { instance, matrices, floats, hits }] of survey(plain).entries()) {
    expectClose(matrices, expected[index].matrices, 1e-14);
    expectClose(floats, expected[index].floats, 3e-6);
    expectClose(hits, expected[index].hits, instance.skinning === 'linear' ? 1e-12 : 1e-4);
    expect(hits.filter(Boolean).length).toBeGreaterThan(10);
    expectBruteForceHits(instance, 50);
  }

  // Growing the memory replaces its buffer, and an instance that was already in use must not notice.
  const instance = new plain.ModelInstance(plain.blockCharacter());
  const read = (time) => {
    instance.pose({ time });
    return [
      instance.meshes[2].positions.slice(),
      instance.raycast({ origin: [5, 1.2, 0], direction: [-1, 0, 0] }).distance,
    ];
  };
  const before = [read(0.1), read(0.2)];
  (await import('../../src/wasm/heap.js')).privateHeap().allocate(2 ** 25);
  expect([read(0.1), read(0.2)]).toEqual(before);
});

test('the twins sample and blend every kind of channel and layer to the same bits', async () => {
  const poseAll = ({ createModel, ModelInstance }) => {
    const instance = new ModelInstance(createModel(variedParts(4)));
    const lists = layersFor(instance.model, 48, 2);
    return lists.map((layers, index) => {
      const pose = instance.savePose();
      const nested = {
        layers: lists.at(index - 5),
        mask: { n0: 0.5, n3: 1, n9: 0 },
        additive: index % 4 === 1,
        weight: 1.5,
      };
      instance.pose(index % 2 ? [...layers, nested, { pose, weight: 0.3 }] : layers);
      // As text, which is quick to compare.
      return [instance.savePose().values, instance.jointMatrices(), instance.worldMatrix('rigid')].join();
    });
  };
  const expected = poseAll(await library({}));
  expect(poseAll(await library(undefined))).toEqual(expected);
});
