// A figure of boxes with knees and elbows, and its clips. A game would load these from a file.
import { quat, type Vec3, vec3 } from 'trihedron';
import { createModel, type Model, ModelInstance, reach } from 'trihedron/animation';

/** A joint, its parent, its place at rest, and the middle and size of the box that it carries. */
type Limb = [name: string, parent: string, place: Vec3, middle: Vec3, size: Vec3];

const SIDES = { left: 1, right: -1 };
const ANKLE = 0.08;
const LIMBS: Limb[] = [
  ['hips', 'root', [0, 0.95, 0], [0, 0.04, 0], [0.32, 0.18, 0.2]],
  ['spine', 'hips', [0, 1.08, 0], [0, 0.21, 0], [0.36, 0.42, 0.2]],
  ['head', 'spine', [0, 1.53, 0], [0, 0.12, 0.02], [0.2, 0.24, 0.24]],
  ['nose', 'head', [0, 1.65, 0.14], [0, 0, 0.03], [0.05, 0.05, 0.08]],
  ...Object.entries(SIDES).flatMap(([side, x]): Limb[] => [
    [`${side}UpperArm`, 'spine', [0.24 * x, 1.45, 0], [0, -0.13, 0], [0.09, 0.3, 0.09]],
    [`${side}LowerArm`, `${side}UpperArm`, [0.24 * x, 1.17, 0], [0, -0.13, 0], [0.08, 0.26, 0.08]],
    [`${side}Hand`, `${side}LowerArm`, [0.24 * x, 0.91, 0], [0, -0.05, 0], [0.07, 0.1, 0.1]],
    [`${side}UpperLeg`, 'hips', [0.1 * x, 0.92, 0], [0, -0.21, 0], [0.13, 0.42, 0.13]],
    [`${side}LowerLeg`, `${side}UpperLeg`, [0.1 * x, 0.5, 0], [0, -0.21, 0], [0.1, 0.42, 0.1]],
    [`${side}Foot`, `${side}LowerLeg`, [0.1 * x, ANKLE, 0], [0, -ANKLE / 2, 0.06], [0.11, ANKLE, 0.26]],
  ]),
];

const nodes = [
  { name: 'root' },
  ...LIMBS.map(([name, parent, place], mesh) => {
    const above = LIMBS.findIndex(([other]) => other === parent);
    return {
      name,
      parent: above + 1,
      translation: vec3.subtract(place, LIMBS[above]?.[2] ?? [0, 0, 0]),
      meshes: [mesh],
    };
  }),
];

const meshes = LIMBS.map(([name, , , middle, size]) => ({
  name,
  attributes: {
    positions: [0, 1, 2, 3, 4, 5, 6, 7].flatMap((corner) =>
      middle.map((at, axis) => at + (((corner >> axis) & 1) - 0.5) * size[axis]),
    ),
  },
  indices: ['0462', '1375', '0154', '2673', '0231', '4576'].flatMap(([a, b, c, d]) => [a, b, c, a, c, d].map(Number)),
}));

const puppet = new ModelInstance(createModel({ nodes, meshes }));
const bend = (joint: string, x: number, y = 0) =>
  puppet.setJoint(joint, { rotation: quat.fromEuler([y, x, 0], 'YXZ') });

/** Keys a clip from the puppet, which `pose` sets for each phase. */
function record(name: string, duration: number, pose: (phase: number) => void) {
  const phases = Array.from({ length: 41 }, (_, key) => key / 40);
  const keys = phases.map((phase) => {
    puppet.pose();
    pose(phase);
    return puppet.savePose();
  });
  const times = phases.map((phase) => phase * duration);
  const channels = nodes.flatMap((_, node) =>
    (['translation', 'rotation'] as const).map((path) => {
      return { node, path, times, values: keys.flatMap((key) => key.localTransform(node)[path]) };
    }),
  );
  return { name, channels };
}

/** Two steps that cover `stride`, the left foot first. Each foot is down for the share `contact` of them. */
function gait(phase: number, stride: number, contact: number): void {
  const wave = Math.cos(2 * Math.PI * phase);
  puppet.setJoint('root', { translation: [0, 0, stride * phase] });
  puppet.setJoint('hips', { translation: [0, 0.93 - stride * 0.03 - (0.01 + stride * 0.01) * wave * wave, 0] });
  bend('spine', stride * 0.07);
  for (const [side, x] of Object.entries(SIDES)) {
    const own = (phase + (x > 0 ? 0 : 0.5)) % 1;
    const swing = Math.max(own - contact, 0) / (1 - contact);
    const ahead = stride * (contact / 2 - own + (1 - Math.cos(Math.PI * swing)) / 2);
    const target: Vec3 = [0.1 * x, ANKLE + stride * 0.1 * Math.sin(Math.PI * swing), stride * phase + ahead];
    reach(puppet, `${side}Foot`, target, { rotation: quat.identity() });
    bend(`${side}UpperArm`, wave * x * stride * 0.3);
    bend(`${side}LowerArm`, -0.15 - stride * 0.5);
  }
}

/** Winds up, lets go at half way, and follows through. */
function fling(phase: number): void {
  const swing = -Math.sin(2 * Math.PI * phase);
  bend('spine', 0.1 + 0.15 * swing, 0.5 * swing);
  bend('rightUpperArm', -2.3 * Math.sin(Math.PI * phase) + 0.9 * swing);
  bend('rightLowerArm', -0.8 + 0.7 * swing);
  bend('leftUpperArm', 0.7 * swing);
}

/** It is 1.77 high, faces +Z, and has the clips `Idle`, `Walk` at 1.4 a second, `Run` at 4, and `Throw`. */
export const figure: Model = createModel({
  nodes,
  meshes,
  clips: [
    record('Idle', 2, (phase) => gait(phase, 0, 0.5)),
    record('Walk', 0.9, (phase) => gait(phase, 1.26, 0.55)),
    record('Run', 0.6, (phase) => gait(phase, 2.4, 0.3)),
    record('Throw', 0.8, fling),
  ],
});
