import { setFlagsFromString } from 'node:v8';
import { runInNewContext } from 'node:vm';
import { mat4 } from 'trihedron';
import { ModelInstance } from 'trihedron/animation';
import { SceneIndex } from 'trihedron/scene';
import { expect, test } from 'vitest';
import { privateHeap } from '../../src/wasm/heap.js';
import { creature, cube } from './support.js';

setFlagsFromString('--expose-gc');
const collect = runInNewContext('gc');

function bytesInUse() {
  collect();
  collect();
  const { heapUsed, arrayBuffers } = process.memoryUsage();
  return heapUsed + arrayBuffers + privateHeap().bytesInUse;
}

test('memory is bounded by the history, while entries come and go', () => {
  const scene = new SceneIndex({ history: 0.25 });
  const tree = cube();
  const entries = Array.from({ length: 20 }, () => scene.add(new ModelInstance(creature)));
  let tick = 0;
  const bytesAfter = (ticks) => {
    for (const end = tick + ticks; tick < end; tick++) {
      scene.remove(entries.shift());
      entries.push(scene.add(tick % 4 ? new ModelInstance(creature) : tree));
      entries.forEach((entry, index) => {
        entry.transform = mat4.translation([index * 4, 0, tick % 7]);
        if (entry.object !== tree) entry.object.setJoint('neck', { translation: [0, tick % 3, 0] });
      });
      scene.update(tick / 60);
      scene.closestPoint([0, 0, 0], { time: Math.max(scene.latest - 0.21, scene.earliest) });
    }
    return bytesInUse();
  };
  const settled = bytesAfter(1000);
  // The poses of these ticks would take 50 MB, and the entries that left 5 MB.
  expect(bytesAfter(4000) - settled).toBeLessThan(1e6);
});
