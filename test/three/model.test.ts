import * as THREE from 'three';
import { clone } from 'three/addons/utils/SkeletonUtils.js';
import { blockCharacter, createModel, ModelInstance, withClips } from 'trihedron/animation';
import { loadModel } from 'trihedron/gltf';
import { clipToThree, modelFromThree } from 'trihedron/three';
import { expect, test } from 'vitest';
import { characterFile } from '../support/character-file.js';
import { expectClose } from '../support/close.js';
import { parseGltf, posedByThree, poseWithMixer } from '../support/three.js';
import { createArm } from './arm.js';

const { NumberKeyframeTrack: Numbers, VectorKeyframeTrack: Vectors, AnimationClip } = THREE;
const coded = (code, text) => expect.objectContaining({ code, message: expect.stringContaining(text) });

/** The arm's meshes in a model are the hand, and the sleeve once for each material. */
function expectArm(instance, object, tolerance = 2e-6) {
  const [hand, sleeve] = posedByThree(object);
  expectClose(
    instance.meshes.map(({ positions }) => positions),
    [hand, sleeve, sleeve],
    tolerance,
  );
}

test.each([true, false])('a model moves as a mixer moves the object, with morphTargetsRelative %s', (relative) => {
  const source = createArm({ relative });
  source.scene.scale.setScalar(0.5);
  const instance = new ModelInstance(modelFromThree(source));
  instance.pose({ clip: 'Bend', time: 0.7 });
  poseWithMixer(source.scene, source.animations[0], 0.7);
  expectArm(instance, source.scene);
  const { targets } = instance.meshes[1].source;
  expect(targets.map(({ name }) => name)).toEqual(['Swell', 'Lean']);
  const triangles = source.scene.getObjectByName('Sleeve').geometry.index.count / 3;
  expect(instance.meshes.slice(1).map(({ indices }) => indices.length / 3)).toEqual([triangles / 2, triangles / 2]);
});

const swing = [0, 0, 0, 1, 0.6, 0, 0, 0.8];
const rise = () => new Vectors('Elbow.position', [0, 1], [0, 1, 0, 1, 2, 0]);

// A curve that is sampled 60 times a second is off by an eighth of its acceleration times the square of the step.
test.each([
  [
    'single morph weights, with keys of their own',
    [
      new Numbers('Sleeve.morphTargetInfluences[Lean]', [0, 0.3, 1], [0, 1, 0]),
      new Numbers('Sleeve.morphTargetInfluences[0]', [0.2, 0.9], [1, 0]),
    ],
  ],
  ['one axis', [new Numbers('Elbow.position[x]', [0, 1], [0, 1])]],
  ['a bone through its mesh', [new THREE.QuaternionKeyframeTrack('Sleeve.bones[Elbow].quaternion', [0, 1], swing)]],
  ['the root', [new Vectors('.scale', [0, 1], [1, 1, 1, 2, 1, 2])]],
  ['steps', [new Numbers('Elbow.position[z]', [0, 0.5, 1], [0, 1, 2], THREE.InterpolateDiscrete)]],
  ['a jump at a repeated time', [new Numbers('Elbow.position[x]', [0, 0.6, 0.6, 1], [0, 1, 2, 3])]],
  [
    'steps beside a slope',
    [
      new Numbers('Sleeve.morphTargetInfluences[Swell]', [0, 0.565, 1], [0, 1, 0], THREE.InterpolateDiscrete),
      new Numbers('Sleeve.morphTargetInfluences[Lean]', [0, 1], [0, 1]),
    ],
  ],
  ['an Euler angle past a half turn', [new Numbers('Elbow.rotation[z]', [0, 1], [0, 5])]],
  [
    'a smooth curve',
    [
      new Vectors(
        'Elbow.position',
        [0, 0.3, 0.6, 0.8, 1],
        [0, 1, 0, 0, 1, 0, 1, 1, 0, 1, 1, 0, 1, 1, 0],
        THREE.InterpolateSmooth,
      ),
    ],
    2e-3,
  ],
])('a track of %s plays as in a mixer', (_, tracks, tolerance) => {
  const { scene } = createArm();
  const clip = new AnimationClip('Odd', -1, tracks);
  const instance = new ModelInstance(modelFromThree(scene, [clip]));
  instance.pose({ time: 0.56 });
  poseWithMixer(scene, clip, 0.56);
  expectArm(instance, scene, tolerance);
});

test.each([0.5, 3])("a clip keeps a duration of %s, which is not its last key's", (duration) => {
  const { scene } = createArm();
  const model = modelFromThree(scene, [new AnimationClip('Cut', duration, [rise()])]);
  expect(model.clips[0].duration).toBe(duration);
  const instance = new ModelInstance(model);
  instance.pose({ time: 9 });
  expectClose(instance.localTransform('Elbow').translation[0], Math.min(duration, 1));
});

test.each(['', 'Shoulder', 'Elbow', 'Hand'])('an object %j turns and scales about its pivot', (name) => {
  const { scene, animations } = createArm();
  const object = name ? scene.getObjectByName(name) : scene;
  object.pivot = new THREE.Vector3(0.2, 0.6, -0.3);
  object.rotation.set(0.3, 0.2, 0.1, 'ZXY');
  object.scale.set(1, 1.5, 2);
  const tracks = [new Numbers(`${name}.position[z]`, [0, 1], [0, 1]), new Numbers(`${name}.scale[x]`, [0, 1], [1, 2])];
  const clip = new AnimationClip('Swing', 2, [...animations[0].tracks, ...tracks]);
  const model = modelFromThree(scene, [clip]);
  const instance = new ModelInstance(model);
  expectArm(instance, scene);
  instance.pose({ time: 0.56 });
  for (const played of [clip, clipToThree(model, 0, scene)]) {
    const mixer = poseWithMixer(scene, played, 0.56);
    expectArm(instance, scene);
    expectClose(instance.worldMatrix('Hand'), scene.getObjectByName('Hand').matrixWorld.elements, 2e-6);
    expectClose(instance.localTransform(`${name} pivot`).translation, object.position.toArray(), 2e-6);
    mixer.stopAllAction();
  }
});

test('an additive clip adds what it adds in a mixer', () => {
  const { scene, animations } = createArm();
  const turn = new THREE.QuaternionKeyframeTrack('Elbow.quaternion', [0, 1], swing);
  const added = THREE.AnimationUtils.makeClipAdditive(new AnimationClip('Flinch', 1, [rise(), turn]));
  const instance = new ModelInstance(modelFromThree(scene, [...animations, added]));
  instance.pose([
    { clip: 'Bend', time: 0.6 },
    { clip: 'Flinch', time: 0.6, additive: true },
  ]);
  const mixer = new THREE.AnimationMixer(scene);
  for (const clip of [...animations, added]) mixer.clipAction(clip).play();
  mixer.update(0.6);
  expectArm(instance, scene);
});

test('what is invisible is hidden until a clip shows it, and a track that moves nothing is told of', () => {
  const { scene } = createArm();
  scene.getObjectByName('Hand').visible = false;
  const tracks = [
    new THREE.BooleanKeyframeTrack('Hand.visible', [0, 1], [false, true]),
    new Numbers('Hand.material.opacity', [0], [1]),
    new Numbers('Tail.position[x]', [0], [1]),
  ];
  const warnings = [];
  const model = modelFromThree(scene, [new AnimationClip('Show', 2, tracks)], {
    onWarning: (message) => warnings.push(message),
  });
  expect(warnings).toEqual([
    expect.stringContaining('Hand.material.opacity'),
    expect.stringContaining('Tail.position'),
  ]);
  const instance = new ModelInstance(model);
  expect(instance.meshesNamed('Hand')[0].shown).toBe(false);
  instance.pose({ time: 1.5 });
  expect(instance.meshesNamed('Hand')[0].shown).toBe(true);
  poseWithMixer(scene, clipToThree(model, 'Show', scene), 1.5);
  expect(scene.getObjectByName('Hand').visible).toBe(true);
});

test("joints answer to the file's names and to three.js's, in the models that add clips too", async () => {
  const nodes = [
    { name: 'rig:Left Arm.L', translation: [1, 0, 0] },
    { name: 'twin', translation: [2, 0, 0] },
    { name: 'twin', translation: [3, 0, 0] },
  ];
  const model = modelFromThree(await parseGltf({ asset: { version: '2.0' }, scenes: [{ nodes: [0, 1, 2] }], nodes }));
  for (const each of [model, withClips(model, model)]) {
    const instance = new ModelInstance(each);
    expect(['rig:Left Arm.L', 'rigLeft_ArmL', 'twin', 'twin_1'].map((name) => instance.worldMatrix(name)[12])).toEqual([
      1, 1, 2, 3,
    ]);
  }
});

test('what cannot be a model is refused by name', () => {
  const { scene } = createArm();
  expect(() => modelFromThree(Promise.resolve())).toThrow(coded('wrong-type', 'await it'));
  expect(() => modelFromThree(scene, blockCharacter().clips)).toThrow(coded('wrong-type', 'AnimationClips'));
  expect(() => modelFromThree(scene.clone())).toThrow(coded('invalid-model', 'SkeletonUtils.clone'));
  const sleeve = Object.assign(scene.getObjectByName('Sleeve'), { bindMode: THREE.DetachedBindMode });
  expect(modelFromThree(scene).skins).toHaveLength(1);
  sleeve.position.x = 1;
  expect(() => modelFromThree(scene)).toThrow(coded('unsupported', '"Sleeve" is detached'));
});

test("a file's clip plays on the loader's object and on its clones, and shares no array with the model", async () => {
  const file = await characterFile();
  const [model, gltf] = [await loadModel(file), await parseGltf(file)];
  const clip = clipToThree(model, model.clips[0], gltf);
  const copy = clone(gltf.scene);
  poseWithMixer(copy, clip, 0.3);
  clip.tracks[0].scale(2).values.fill(0);
  const instance = new ModelInstance(model);
  instance.pose({ time: 0.3 });
  expectClose(
    instance.meshes.map(({ positions }) => positions),
    posedByThree(copy),
    1e-6,
  );
});

test('a cubic channel is the same curve in a mixer', () => {
  const values = [0, 0, 0, 0, 1, 0, 3, 0, 0, 0, 2, 0, 1, 1, 0, 0, 0, 0];
  const channels = [{ node: 0, path: 'translation', interpolation: 'cubic', times: [0, 2], values }];
  const { scene } = createArm();
  poseWithMixer(
    scene,
    clipToThree(createModel({ nodes: [{ name: 'Elbow' }], clips: [{ channels }] }), 0, scene).clone(),
    1,
  );
  // Halfway, Hermite's spline is the mean of its ends, and an eighth of the span times the difference of its tangents.
  expectClose(scene.getObjectByName('Elbow').position.toArray(), [0.5 + 0.75, 1 - 0.5, 0]);
});

test('a clip is refused for an object that lacks its nodes', () => {
  const { scene } = createArm();
  expect(() => clipToThree(blockCharacter(), 'Walk', scene)).toThrow(coded('unknown-name', 'use retarget'));
  expect(() => clipToThree(blockCharacter(), 'Run', scene)).toThrow('The model has "Walk"');
});
