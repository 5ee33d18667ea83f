import { blockCharacter, createModel, ModelInstance, withClips } from 'trihedron/animation';
import { expect, test } from 'vitest';

const slide = (node, seconds = 1) => ({
  node,
  path: 'translation',
  times: [0, seconds],
  values: [0, 0, 0, node, 0, 0],
});
const slideAll = (nodes) =>
  createModel({ nodes, clips: [{ name: 'Slide', channels: nodes.map((_, at) => slide(at)) }] });

function bind(model, source) {
  const warnings = [];
  const { clips } = withClips(model, source, { onWarning: (message) => warnings.push(message) });
  return { clip: clips.at(-1), nodes: clips.at(-1).channels.map(({ node }) => node), warnings };
}

test('the new model shares its meshes, plays the clips alike, and changes neither model', () => {
  const model = blockCharacter();
  const twice = withClips(model, model);
  expect(withClips(twice, twice).clips.map(({ name }) => name)).toEqual(['Walk', 'Walk_2', 'Walk_3', 'Walk_2_2']);
  expect(twice.meshes).toBe(model.meshes);
  expect(model.clips).toHaveLength(1);
  const [own, added] = [new ModelInstance(model), new ModelInstance(twice)];
  own.pose({ clip: 'Walk', time: 0.3 });
  added.pose({ clip: 'Walk_2', time: 0.3 });
  twice.dispose();
  expect(added.meshes.map(({ positions }) => positions)).toEqual(own.meshes.map(({ positions }) => positions));
});

test('nodes bind by name in any order, and as three.js rewrites names', () => {
  const model = createModel({
    nodes: [{ name: 'Armature' }, { name: 'hand.L', parent: 2 }, { name: 'rig:Hips', parent: 0 }],
  });
  expect(bind(model, slideAll([{ name: 'rigHips' }, { name: 'hand.L', parent: 0 }]))).toMatchObject({
    nodes: [2, 1],
    warnings: [],
  });
});

test('nodes that share a name, or have none, are told apart by their parents', () => {
  const model = createModel({
    nodes: [{ name: 'Left' }, { name: 'Right' }, { name: 'Tip', parent: 0 }, { name: 'Tip', parent: 1 }, { parent: 3 }],
  });
  const source = slideAll([
    { name: 'Right' },
    { name: 'Tip', parent: 0 },
    { parent: 1 },
    { name: 'Left' },
    { name: 'Tip', parent: 3 },
  ]);
  expect(bind(model, source).nodes).toEqual([1, 3, 4, 0, 2]);
});

test('what does not bind is named, and the clip keeps its length', () => {
  const source = createModel({
    nodes: [{ name: 'Tail' }, { name: 'Head' }],
    clips: [{ name: 'Wag', channels: [slide(0, 4), slide(1)], visibility: [{ node: 1, times: [0], values: [0] }] }],
  });
  const { clip, nodes, warnings } = bind(createModel({ nodes: [{ name: 'Head' }] }), source);
  expect([nodes, clip.duration, clip.visibility[0].node]).toEqual([[0], 4, 0]);
  expect(warnings).toEqual([expect.stringMatching(/^clip "Wag": .*node "Tail"/)]);
});

test('morph targets bind by name, and one that the source lacks keeps its default', () => {
  const face = (names, weights, clips = []) =>
    createModel({
      nodes: [{ name: 'Face', meshes: [0], weights }],
      meshes: [{ mode: 'points', attributes: { positions: [0, 0, 0] }, targets: names.map((name) => ({ name })) }],
      clips,
    });
  const channels = [{ node: 0, path: 'weights', times: [0, 1], values: [1, 2, 3, 4] }];
  const { clip, warnings } = bind(face(['blink', 'smile'], [0.5, 0]), face(['smile', 'frown'], [0, 0], [{ channels }]));
  expect([...clip.channels[0].values]).toEqual([0.5, 1, 0.5, 3]);
  expect(warnings).toEqual([expect.stringMatching(/morph target "frown" of "Face"/)]);
});

test.each([
  [{ humanoidBones: { hips: 3 } }, /humanoid bone 0 \("hips"\) has node = 3/],
  [{ nodes: [{ hidden: 'yes' }] }, /hidden "yes"/],
  [{ clips: [{ channels: [], visibility: [{ node: 0, times: [0], values: [0.5] }] }] }, /visibility\[0\].values 0.5/],
  [{ clips: [{ channels: [], visibility: [{ node: 0, times: [1, 0], values: [0, 1] }] }] }, /backward/],
])('createModel refuses %j', (parts, message) => {
  expect(() => createModel({ nodes: [{}], ...parts })).toThrow(
    expect.objectContaining({ code: 'invalid-model', message: expect.stringMatching(message) }),
  );
});
