// The CPU's work for a frame of characters that each blend two clips, up to the upload.
import { InstancedMesh2 } from '@three.ez/instanced-mesh';
import { AnimationMixer, Matrix4, PerspectiveCamera, PropertyBinding, Scene } from 'three';
import { clone } from 'three/addons/utils/SkeletonUtils.js';
import { ThreeCrowd } from 'trihedron/three';
import { placeOf, readSubject } from '../crowd/subject.js';
import { agree, formatRatio, formatTime, printTable, time } from '../harness.js';
import { loadSource, skinnedIn } from './source.js';

const COUNT = 1000;
const cast = Array.from({ length: COUNT }, (_, index) => {
  const { position, turn, phase } = placeOf(index);
  return { matrix: new Matrix4().makeRotationY(turn).setPosition(...position), phase, weight: 0.1 + (index % 9) / 10 };
});

// Each contender gives `frame(now)`, and `joints(index)` for a character's joint matrices in world space.

/** It also works out the rigid parts' matrices, culls each member and lists it for each mesh, as the peers here do not. */
function withTrihedron({ scene }, clips) {
  const crowd = new ThreeCrowd({ scene, animations: clips }, { capacity: COUNT });
  const members = cast.map(({ matrix }) => Object.assign(crowd.spawn(), { transform: matrix.elements }));
  const camera = new PerspectiveCamera(60, 16 / 9, 0.1, 500);
  camera.position.set(13, 20, -30);
  camera.lookAt(13, 0, 40);
  const [first, second] = clips.map(({ name }) => name);
  return {
    frame(now) {
      for (let index = 0; index < COUNT; index++) {
        const { phase, weight } = cast[index];
        members[index].pose([
          { clip: first, time: now + phase, weight, loop: true },
          { clip: second, time: now + phase, weight: 1 - weight, loop: true },
        ]);
      }
      crowd.update(camera);
    },
    joints: (index) => members[index].jointMatrices(0),
  };
}

/** Gives a function that has a mixer blend the clips for one of the cast. */
function createBlender(object, clips) {
  const mixer = new AnimationMixer(object);
  const [first, second] = clips.map((clip) => mixer.clipAction(clip).play());
  return ({ phase, weight }, now) => {
    first.time = (now + phase) % clips[0].duration;
    second.time = (now + phase) % clips[1].duration;
    first.weight = weight;
    second.weight = 1 - weight;
    mixer.update(0);
  };
}

/** A clone has a skeleton for each of its meshes, and a renderer updates them all, unless the user `shares` one. */
function withMixers({ scene: original }, clips, shares) {
  const scene = new Scene();
  const characters = cast.map(({ matrix }) => {
    const character = clone(original);
    character.applyMatrix4(matrix);
    scene.add(character);
    const skeletons = skinnedIn(character).map(({ skeleton }) => skeleton);
    return { blend: createBlender(character, clips), skeletons: shares ? [skeletons[0]] : skeletons };
  });
  return {
    frame(now) {
      for (let index = 0; index < COUNT; index++) characters[index].blend(cast[index], now);
      scene.updateMatrixWorld();
      for (const { skeletons } of characters) for (const skeleton of skeletons) skeleton.update();
    },
    joints: (index) => characters[index].skeletons[0].boneMatrices,
  };
}

/** One mixer poses one skeleton for each instance in turn, as if all the meshes had been merged into one. */
function withInstancedMesh({ scene: original }, clips) {
  const character = clone(original);
  character.updateMatrixWorld();
  const [{ geometry, material, skeleton }] = skinnedIn(character);
  const mesh = new InstancedMesh2(geometry.clone(), material, { capacity: COUNT });
  mesh.initSkeleton(skeleton);
  const blend = createBlender(character, clips);
  const moved = clips.flatMap(({ tracks }) => tracks.map(({ name }) => PropertyBinding.parseTrackName(name).nodeName));
  const still = new Set(skeleton.bones.map(({ name }) => name).filter((name) => !moved.includes(name)));
  return {
    frame(now) {
      for (let index = 0; index < COUNT; index++) {
        blend(cast[index], now);
        mesh.setBonesAt(index, true, still);
      }
    },
    joints: (index) =>
      skeleton.bones.flatMap((_, bone, { length }) => {
        const matrix = new Matrix4().fromArray(mesh.boneTexture.image.data, (index * length + bone) * 16);
        return matrix.premultiply(cast[index].matrix).elements;
      }),
  };
}

export async function raceFrames() {
  const subject = await readSubject();
  const source = await loadSource(subject.bytes);
  const named = (name) => source.animations.find((clip) => clip.name === name);
  const pairs = named('Idle')
    ? [['Walking_A', 'Running_A'].map(named), ['Idle', '1H_Melee_Attack_Chop'].map(named)]
    : [[source.animations[0], Object.assign(source.animations[0].clone(), { name: 'Walk again' })]];

  const rows = [];
  for (const clips of pairs) {
    const crowds = {
      ours: withTrihedron,
      mixers: withMixers,
      shared: (...given) => withMixers(...given, true),
      instanced: withInstancedMesh,
    };
    const frames = {};
    let expected;
    for (const [name, create] of Object.entries(crowds)) {
      const { frame, joints } = create(source, clips);
      let now = 0.31;
      frame(now);
      const actual = [0, 1, 500, COUNT - 1].flatMap((index) => Array.from(joints(index)));
      expected ??= actual;
      agree(`the joints of ${name}`, actual, expected, 1e-3);
      frames[name] = () => {
        now += 1 / 60;
        frame(now);
      };
    }
    const times = await time(frames, { rounds: 4, samples: 3 });
    const peer = (name) => `${formatTime(times[name])} (${formatRatio(times[name] / times.ours)})`;
    rows.push({
      Clips: clips.map(({ name }) => name).join(' and '),
      ThreeCrowd: formatTime(times.ours),
      'Clones and mixers': peer('mixers'),
      'with one skeleton a clone': peer('shared'),
      '@three.ez/instanced-mesh': peer('instanced'),
    });
  }
  printTable(`A frame of ${COUNT.toLocaleString('en')} ${subject.name} that blend two clips, up to the upload`, rows);
}
