import { readdirSync } from 'node:fs';
import { vec3 } from 'trihedron';
import { ModelInstance } from 'trihedron/animation';
import { bakeGlb, loadModel } from 'trihedron/gltf';
import { expect, test } from 'vitest';
import { referencePath } from '../../scripts/reference.js';
import { validationErrors } from '../gltf/validate.js';
import { expectClose } from '../support/close.js';

const files = readdirSync(referencePath('models'), { recursive: true }).filter((name) => /\.gl(b|tf)$/.test(name));

/** What each mesh looks like: its material's colour, and the size of its image if that is there. */
function looksOf({ meshes, model }) {
  return meshes.map(({ source }) => {
    const material = model.materials[source.material];
    return [source.indices.length, material?.baseColor, model.images[material?.baseColorTexture?.image]?.bytes?.length];
  });
}

test.each(files)('%s bakes to a file that the Khronos validator passes, with its pose and its look', async (file) => {
  const instance = new ModelInstance(await loadModel(referencePath('models', file)));
  if (instance.model.clips.length > 0) instance.pose({ clip: 0, time: 0.4 });
  const bytes = await bakeGlb(instance);
  expect(await validationErrors(bytes)).toEqual([]);

  const still = new ModelInstance(await loadModel(bytes));
  const bounds = instance.bounds();
  expectClose(still.bounds(), bounds, 1e-6 * vec3.distance(bounds.min, bounds.max));
  expect(looksOf(still)).toEqual(looksOf(instance));
});
