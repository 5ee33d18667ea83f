import { expect, test } from 'vitest';
import { findStrays } from '../../playground/src/character/uploads.js';

const gltf = JSON.stringify({ buffers: [{ uri: 'mesh.dat' }, { uri: 'my%20clips.raw' }] });
const others = ['mesh.dat', 'my clips.raw', 'skin.png', 'kit/licence.txt', 'hero.blend'];

test.each([
  ['hero.gltf', gltf, ['hero.blend']],
  ['hero.glb', '', ['mesh.dat', 'my clips.raw', 'hero.blend']],
  ['walk.bvh', '', others],
])('of the files beside %s, those that it cannot use are strays', async (name, text, expected) => {
  const strays = await findStrays(
    [new File([text], name)],
    others.map((other) => new File([], other)),
  );
  expect(strays.map((file) => file.name)).toEqual(expected);
});
