import { GCProfiler, setFlagsFromString } from 'node:v8';
import { runInNewContext } from 'node:vm';
import { mat4, quat } from 'trihedron';
import { blockCharacter, createModel, ModelInstance, raycastInstances } from 'trihedron/animation';
import { expect, test, vi } from 'vitest';
import { privateHeap } from '../../src/wasm/heap.js';
import { expectClose } from '../support/close.js';
import { creatureParts, tetrahedron } from './creature.js';

setFlagsFromString('--expose-gc');
const collect = runInNewContext('gc');
const shot = { origin: [0.1, 1.8, 5], direction: [0, 0, -1] };

function bytesKept() {
  // The second collection waits for the first to free its buffers.
  collect();
  collect();
  const { heapUsed, arrayBuffers } = process.memoryUsage();
  return heapUsed + arrayBuffers;
}

/** Bytes that `work` allocates, whether or not they are collected before it ends. */
function bytesAllocated(work) {
  const profiler = new GCProfiler();
  const before = bytesKept();
  profiler.start();
  work();
  const { heapUsed, arrayBuffers } = process.memoryUsage();
  const used = ({ heapStatistics }) => heapStatistics.usedHeapSize + heapStatistics.externalMemory;
  const freed = profiler
    .stop()
    .statistics.reduce((sum, { beforeGC, afterGC }) => sum + used(beforeGC) - used(afterGC), 0);
  return heapUsed + arrayBuffers + freed - before;
}

test.each(['first', 'last'])('a chain of 100,000 nodes, its root listed %s, is posed, masked and hit', (root) => {
  const count = 100_000;
  const at = (depth) => (root === 'first' ? depth : count - 1 - depth);
  const nodes = Array.from({ length: count }, (_, index) => ({
    parent: at(index) === 0 ? -1 : at(at(index) - 1),
    translation: [1, 0, 0],
    meshes: at(index) === count - 1 ? [0] : [],
  }));
  const channels = [{ node: at(0), path: 'translation', times: [0, 1], values: [1, 0, 0, 1, 8, 0] }];
  const instance = new ModelInstance(createModel({ nodes, meshes: [tetrahedron()], clips: [{ channels }] }));
  instance.pose({ time: 0.5, mask: [at(0)] });
  expect(instance.bounds()).toEqual({ min: [count, 4, 0], max: [count + 1, 5, 1] });
  expect(instance.raycast({ origin: [count + 0.25, 4.25, -2], direction: [0, 0, 1] }).distance).toBe(2);
  instance.setJoint(at(count / 2), { rotation: quat.fromAxisAngle([0, 0, 1], Math.PI / 2) }, { space: 'world' });
  expectClose(instance.worldMatrix(at(count - 1)).slice(12), [count / 2 + 1, count / 2 + 3, 0, 1], 1e-9);
});

test('making and dropping 100,000 instances in one loop leaves memory flat', () => {
  const model = blockCharacter();
  const churn = (count) => {
    for (let index = 0; index < count; index++) {
      const instance = new ModelInstance(model);
      instance.pose({ time: index / 100, loop: true });
      if (instance.meshes[1].positions.length !== 24 || !instance.raycast(shot)) throw new Error('It was not posed.');
    }
    return { own: privateHeap().bytesInUse, all: bytesKept() };
  };
  const [before, after] = [churn(5000), churn(100_000)];
  expect(after.own).toBe(before.own);
  expect(after.all - before.all).toBeLessThan(500_000);
});

test('a crowd takes no more of the private memory than one instance', () => {
  const model = createModel(creatureParts());
  const use = (count) => {
    const crowd = Array.from({ length: count }, () => new ModelInstance(model));
    for (const instance of crowd) instance.bounds();
    raycastInstances(crowd, shot);
    return privateHeap().bytesInUse;
  };
  const one = use(1);
  expect(use(1000)).toBe(one);
});

test('1,000 different models live at once on one memory, which dispose gives back and use takes again', () => {
  const memories = vi.spyOn(WebAssembly, 'Memory');
  const before = privateHeap().bytesInUse;
  const instances = Array.from({ length: 1000 }, (_, index) => {
    const parts = creatureParts();
    parts.nodes[0].translation = [index * 2, 0, 0];
    return new ModelInstance(createModel(parts));
  });
  const check = () => {
    for (const [index, instance] of instances.entries()) {
      instance.pose();
      expectClose(instance.meshes[0].positions.slice(-3), [index * 2, 3, 0], 1e-3);
      expectClose(instance.raycast({ origin: [index * 2, 1.6, 5], direction: [0, 0, -1] }).distance, 4.7, 1e-6);
    }
  };
  check();
  expect(privateHeap().bytesInUse).toBeGreaterThan(before + 1e7);
  for (const { model } of instances) model.dispose();
  expect(privateHeap().bytesInUse).toBeLessThanOrEqual(before + 256);
  check();
  for (const { model } of instances) model.dispose();
  expect(memories).not.toHaveBeenCalled();
  memories.mockRestore();
});

test('a model that is dropped gives its memory back by itself', async () => {
  const settle = async () => {
    collect();
    await new Promise((resolve) => setTimeout(resolve, 10));
    return privateHeap().bytesInUse;
  };
  for (let round = 0; round < 10; round++) await settle();
  const before = await settle();
  for (let index = 0; index < 100; index++) new ModelInstance(createModel(creatureParts())).bounds();
  const taken = privateHeap().bytesInUse - before;
  // The engine may still hold the last.
  await vi.waitFor(async () => expect((await settle()) - before).toBeLessThan(taken / 20), { timeout: 20_000 });
});

test.each(['linear', 'dual-quaternion'])('a %s frame allocates nothing that grows with the mesh', (skinning) => {
  const FRAMES = 10;
  const bytesAFrame = (copies) => {
    const parts = creatureParts();
    const [{ attributes, indices, targets }] = parts.meshes;
    const repeat = (values, shift = 0) => {
      return new Float64Array(values.length * copies).map(
        (_, at) => values[at % values.length] + shift * Math.floor(at / values.length),
      );
    };
    parts.meshes[0] = {
      attributes: Object.fromEntries(Object.entries(attributes).map(([name, values]) => [name, repeat(values)])),
      indices: repeat(indices, attributes.positions.length / 3),
      targets: targets.map(({ positions }) => ({ positions: repeat(positions) })),
    };
    const instance = new ModelInstance(createModel(parts), { skinning });
    const frames = () => {
      for (let frame = 0; frame < FRAMES; frame++) {
        instance.transform = mat4.scaling([frame % 2 ? 1 : -1, 1, 1]);
        instance.pose(
          frame % 3 ? { clip: 'Nod', time: frame / 20 } : [{ time: frame / 90 }, { clip: 'Nod', mask: ['head'] }],
        );
        const { positions, normals, tangents, indices: posedIndices } = instance.meshes[0];
        const results = [positions, normals, tangents, posedIndices, instance.bounds(), instance.jointMatrices()];
        if (results.includes(null)) throw new Error('It was not posed.');
        raycastInstances([instance], shot);
      }
    };
    frames();
    frames();
    const bytes = Math.min(...[0, 1, 2].map(() => bytesAllocated(frames))) / FRAMES;
    instance.model.dispose();
    return bytes;
  };
  // 117 vertices, and then 117,000: less than a tenth of a byte more for each.
  const small = bytesAFrame(1);
  expect(bytesAFrame(1000) - small).toBeLessThan(11_700);
  expect(bytesAllocated(() => [0, 1, 2].map(() => new Float32Array(117_000).length))).toBeGreaterThan(1_300_000);
});
