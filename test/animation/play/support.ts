import { mat4, quat } from 'trihedron';
import { Animator, createModel, ModelInstance } from 'trihedron/animation';

const move = (node, times, values, interpolation) => ({ node, path: 'translation', times, values, interpolation });
const turn = (node, times, vectors) => ({
  node,
  path: 'rotation',
  times,
  values: vectors.flatMap((v) => quat.fromRotationVector(v)),
});
export const channels = { move, turn };

export const COUNT = 9;

/**
 * A model whose pose can be read off. Clip `C0` to `C8` lasts `1 + index / 4`, lifts its own node `weight<index>` by 1,
 * and takes its own node `phase<index>` from 0 to 1. So those heights are the clip's weight, and that times its phase.
 */
export function meterModel() {
  const indices = [...Array(COUNT).keys()];
  return createModel({
    nodes: indices.flatMap((index) => [{ name: `weight${index}` }, { name: `phase${index}` }]),
    clips: [
      ...indices.map((index) => {
        const times = [0, 1 + index / 4];
        return {
          name: `C${index}`,
          channels: [move(2 * index, times, [0, 1, 0, 0, 1, 0]), move(2 * index + 1, times, [0, 0, 0, 0, 1, 0])],
        };
      }),
      { name: 'Still', channels: [move(0, [0], [1, 0, 0])] },
    ],
  });
}

export const heightOf = (instance, node) => instance.localTransform(node).translation[1];
export const weightsOf = (instance, count = COUNT) =>
  Array.from({ length: count }, (_, index) => heightOf(instance, 2 * index));
export const phaseOf = (instance, index) => heightOf(instance, 2 * index + 1) / heightOf(instance, 2 * index);

/** A body of four joints. Its clips are smooth loops, and no two set the same properties. */
export function bodyModel() {
  const swing = (node, duration, axis) =>
    turn(node, [0, duration / 2, duration], [axis, axis.map((x) => -x / 2), axis]);
  return createModel({
    nodes: ['hips', 'spine', 'arm', 'leg'].map((name, node) => ({
      name,
      parent: [-1, 0, 1, 0][node],
      translation: [node / 4, 1, 0],
    })),
    clips: [
      { name: 'Idle', channels: [swing(0, 2, [0.1, 0, 0]), swing(1, 2, [0, 0.2, 0]), swing(2, 2, [0, 0, 0.3])] },
      {
        name: 'Walk',
        channels: [
          move(0, [0, 0.5, 1], [0, 1, 0, 0, 1.2, 0.4, 0, 1, 1]),
          swing(2, 1, [0.8, 0, 0]),
          swing(3, 1, [-0.6, 0, 0]),
        ],
      },
      {
        name: 'Turn',
        channels: [
          turn(
            0,
            [0, 1.5],
            [
              [0, 0, 0],
              [0, 1, 0],
            ],
          ),
          swing(1, 1.5, [0.4, 0, 0.3]),
          swing(3, 1.5, [0.9, 0, 0]),
        ],
      },
      { name: 'Throw', channels: [swing(1, 0.75, [0, 0.7, 0]), move(2, [0, 0.75], [1, 1, 1, 1, 1, 1])] },
      {
        name: 'Wave',
        channels: [swing(2, 0.5, [0, 0.3, 1]), { node: 1, path: 'scale', times: [0], values: [1.5, 1.5, 1.5] }],
      },
    ],
  });
}

export function animate(model, options) {
  const instance = new ModelInstance(model);
  return { instance, animator: new Animator(instance, options) };
}

export const matricesOf = (instance) => instance.model.nodes.flatMap((_, node) => instance.worldMatrix(node));

export function posed(model, layers, transform = mat4.identity()) {
  const instance = new ModelInstance(model);
  instance.transform = transform;
  instance.pose(layers);
  return matricesOf(instance);
}

/** Updates, and moves the instance by the motion. */
export function travel({ instance, animator }, seconds) {
  const frame = animator.update(seconds);
  instance.transform = mat4.multiply(instance.transform, frame.motion);
  return frame;
}

/** One call of a game that cannot make up its mind, with a fade of a quarter of a second or more. */
export function interrupt(animator, random) {
  const pick = (...choices) => choices[Math.floor(random() * choices.length)];
  const [track, fade] = [pick('base', 'base', 'arms', 'extra'), 0.25 + random()];
  if (random() < 0.15) return animator.stop(track, { fade });
  const source = pick(
    'Idle',
    'Walk',
    'Turn',
    'Throw',
    'Wave',
    { Idle: -1, Walk: 1 },
    { Walk: [0, 1], Turn: [1, -1], Wave: [-1, -1] },
  );
  const mask = track === 'base' ? undefined : pick(['spine'], ['arm'], { hips: 0.5, leg: 0 }, undefined);
  return animator.play(source, {
    track,
    fade,
    mask,
    additive: track === 'extra' && random() < 0.7,
    loop: random() < 0.7,
    time: random(),
  });
}
