import { readFileSync } from 'node:fs';
import { ModelInstance } from 'trihedron/animation';
import { loadModel } from 'trihedron/gltf';
import { SceneIndex } from 'trihedron/scene';
import { expect, test } from 'vitest';
import { referencePath } from '../../scripts/reference.js';
import { farthestVertex } from '../scene/support.js';

test("no vertex of a knight's lies outside the index's bounds, at a tick or between two", async () => {
  const model = await loadModel(readFileSync(referencePath('models', 'Knight.glb')));
  const scene = new SceneIndex({ history: 1 });
  const { object: knight } = scene.add(new ModelInstance(model));
  const between = new ModelInstance(model);
  let now = 0;
  const advance = (clip) => {
    knight.pose({ clip, time: ++now * 0.071, loop: true });
    scene.update(now);
  };
  for (let clip = 0; clip < model.clips.length; clip += 6) {
    // Enough ticks for a box of the whole clip to be found.
    for (let left = 1000; left > 0; left--) advance(clip);
    for (let left = 3; left > 0; left--) {
      const before = knight.savePose();
      advance(clip);
      between.pose([before, knight.savePose()]);
      expect(farthestVertex(scene, knight, {}, 50)).toBeLessThan(1e-5);
      expect(farthestVertex(scene, between, { time: now - 0.5 }, 50)).toBeLessThan(1e-5);
    }
  }
});
