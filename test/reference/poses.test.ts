import { readFileSync } from 'node:fs';
import { vec3 } from 'trihedron';
import { ModelInstance } from 'trihedron/animation';
import { loadModel } from 'trihedron/gltf';
import { area } from 'trihedron/mesh';
import { expect, test } from 'vitest';
import { referencePath } from '../../scripts/reference.js';
import { expectClose } from '../support/close.js';

const rows = JSON.parse(readFileSync(referencePath('models/poses.json'), 'utf8'));

test.each(rows)('$model, clip $clip at $time, has the triangles, bounds and area of three.js', async (row) => {
  const instance = new ModelInstance(await loadModel(referencePath('models', row.model)));
  if (row.clip !== null) instance.pose({ clip: row.clip, time: row.time });

  expect(instance.meshes.reduce((total, mesh) => total + mesh.indices.length / 3, 0)).toBe(row.triangles);
  expectClose(instance.bounds(), row.bounds, 1e-4 * vec3.distance(row.bounds.min, row.bounds.max));
  const total = instance.meshes.reduce((sum, mesh) => sum + area(mesh), 0);
  expectClose(total, row.area, 1e-4 * row.area);
});
