// A long seeded game, of which every number goes into a hash. It uses nothing of the web, nor of Node.
import { mat4, quat, vec3 } from 'trihedron';
import { Animator, aimJoint, blockCharacter, ModelInstance, plantFeet, reach } from 'trihedron/animation';
import { Bvh } from 'trihedron/mesh';
import { SceneIndex } from 'trihedron/scene';
import { privateHeap } from '../../../src/wasm/heap.js';
import { animationKernels } from '../../../src/wasm/modules/animation.js';
import { meshKernels } from '../../../src/wasm/modules/mesh.js';
import { createBiped, gridIndices } from './biped.js';

const TICK = 1 / 60;
const bits = new DataView(new ArrayBuffer(8));

/** Two 32-bit hashes of all the numbers in what it is given. */
class Hash {
  count = 0;
  #low = 1;
  #high = 2;

  add(value) {
    if (typeof value === 'number') {
      if (Number.isNaN(value)) throw new Error('A NaN, whose bits an engine may choose.');
      bits.setFloat64(0, value);
      for (const word of [bits.getInt32(0), bits.getInt32(4)]) {
        this.#low = Math.imul(this.#low ^ (this.#low >>> 15) ^ word, 0x2c1b3c6d);
        this.#high = Math.imul(this.#high ^ (this.#high >>> 13) ^ this.#low, 0x297a2d39);
      }
      this.count++;
    } else if (Array.isArray(value) || ArrayBuffer.isView(value)) {
      for (const element of value) this.add(element);
    } else if (value && typeof value === 'object') {
      for (const key of Object.keys(value)) if (key !== 'entry' && key !== 'mesh') this.add(value[key]);
    } else {
      this.add(String(value).length);
    }
  }

  toString() {
    return [this.#high, this.#low].map((half) => (half >>> 0).toString(16).padStart(8, '0')).join('');
  }
}

/** Gives one hash of it all, and to find a difference by, one of each part. */
export function play(ticks) {
  let seed = 1843;
  const random = () => {
    seed = (Math.imul(seed, 1664525) + 1013904223) >>> 0;
    return seed / 4294967296;
  };
  const vector = (size) => [0, 0, 0].map(() => (random() * 2 - 1) * size);
  const turn = (size) => quat.normalize([...vector(size), 1]);
  const pick = (list) => list[Math.floor(random() * list.length)];
  const parts = Object.fromEntries(
    ['poses', 'animator', 'kinematics', 'skinning', 'queries'].map((name) => [name, new Hash()]),
  );

  const hills = Array.from({ length: 24 * 24 }, (_, at) => [
    (at % 24) - 12,
    random() * 0.4 - 0.2,
    Math.floor(at / 24) - 12,
  ]);
  const ground = new Bvh({ positions: hills.flat(), indices: gridIndices(24) });
  const scene = new SceneIndex({ history: 0.25 });
  scene.add(ground);
  const door = scene.add(ground);
  const model = createBiped(random);
  const players = Array.from({ length: 6 }, (_, index) => {
    const body = new ModelInstance(model, { skinning: index % 3 ? 'linear' : 'dual-quaternion' });
    const events = { Walk: [{ time: 0.4, name: 'step' }] };
    scene.add(body);
    return { body, animator: new Animator(body, { rootMotion: index % 2 === 0 && 'hips', events }) };
  });
  const { object: block } = scene.add(new ModelInstance(blockCharacter()));
  const { object: puppet } = scene.add(new ModelInstance(model));
  const orders = [
    (animator) => animator.play(pick(model.clips).name, { fade: random() / 2, speed: random() * 3 - 1 }),
    (animator) => animator.play({ Walk: 0, Run: 1 }, { fade: 0.2, position: random() }),
    (animator) =>
      animator.play({ Walk: [0, 0], Run: [0, 1], Sidle: [1, 0] }, { fade: 0.3, position: [random(), random()] }),
    (animator) => animator.play('Flail', { track: 'arms', mask: ['chest'], fade: 0.1, loop: false }),
    (animator) => animator.play('Sidle', { track: 'sway', additive: true, weight: random() * 2, fade: 0.1 }),
    (animator) => animator.stop(pick(['arms', 'sway']), { fade: 0.2 }),
    (animator) => animator.restore(JSON.parse(JSON.stringify(animator.save()))),
  ];

  for (let tick = 0; tick < ticks; tick++) {
    const now = tick * TICK;
    for (const { body, animator } of players) {
      if (tick % 90 === 0)
        body.transform = mat4.compose({ translation: [random() * 4, 0, random() * 4], rotation: turn(0.1) });
      if (random() < 0.08) pick(orders)(animator);
      const update = animator.update(TICK);
      body.transform = mat4.multiply(body.transform, update.motion);
      parts.animator.add([update, body.worldMatrix('hand'), body.localTransform('leftShin')]);
    }

    const { body } = pick(players);
    const near = (size) => vec3.add(mat4.transformPoint(body.transform, [0, 1, 0]), vector(size));
    plantFeet(body, scene, { feet: ['leftFoot', 'rightFoot'] });
    parts.kinematics.add([
      reach(body, 'hand', near(1), { pole: near(2), weight: pick([1, random()]), rotation: turn(2) }),
      reach(body, 'hand', near(1), { from: 'spine' }),
      aimJoint(body, 'head', near(3), { from: 'chest', maxAngle: random() * 2, up: pick([undefined, [0, 1, 0]]) }),
      body.jointMatrices(),
    ]);

    block.pose({ time: now, loop: true });
    puppet.pose([
      { clip: pick([0, 1, 2, 3, 4]), time: now, loop: true, weight: random() },
      { pose: body.savePose(), weight: random() },
      { clip: 'Flail', time: random(), mask: { spine: 0.5, arm: 1 } },
      { clip: 'Run', time: random(), additive: true, weight: random() * 3 },
    ]);
    puppet.setJoint('forearm', { rotation: turn(2), scale: [1, 1 + random(), 1] }, { space: 'world' });
    puppet.setMorphWeights('skin', [random()]);
    if (tick % 7 === 0) puppet.setJointMatrices(0, body.jointMatrices());
    parts.poses.add([puppet.jointMatrices(), puppet.localTransform('forearm'), block.worldMatrix('LegLeft')]);
    for (const { positions, normals, tangents } of [pick(body.meshes), pick(puppet.meshes), pick(block.meshes)]) {
      parts.skinning.add([positions, normals, tangents]);
    }
    parts.skinning.add(body.bounds());

    door.transform = mat4.compose({ translation: [2, 1, 2], rotation: turn(1), scale: [0.1, 1, pick([0.1, -0.1])] });
    scene.update(now);
    const origin = near(3);
    const ray = { origin, direction: vec3.subtract(near(0.3), origin) };
    const capsule = { start: origin, end: vec3.add(origin, vector(1)), radius: random() / 3 };
    const time = Math.max(now - pick([0, 0.2, random() / 4]), scene.earliest);
    for (const target of [scene, body, ground]) {
      parts.queries.add([
        target.raycast(ray, { time }),
        target.raycastAll(ray, { time }),
        target.closestPoint(origin, { time }),
        target.sweep(capsule, ray.direction, { time }),
        target.overlap({ center: near(1), radius: 0.2 }, { time }),
        target.overlap({ min: vec3.subtract(near(0), [0.1, 1, 0.1]), max: near(0.1) }, { time }),
      ]);
    }
  }

  const whole = new Hash();
  for (const part of Object.values(parts)) whole.add([...String(part)].map((digit) => Number.parseInt(digit, 16)));
  return {
    hash: String(whole),
    parts: Object.fromEntries(Object.entries(parts).map(([name, part]) => [name, `${part} of ${part.count}`])),
    backends: [animationKernels, meshKernels].map((kernels) => kernels.backendOn(privateHeap().memory)),
  };
}
