import { mat4, quat, vec3 } from 'trihedron';
import { createModel } from 'trihedron/animation';
import { seededRandom } from '../../bench/harness.js';

const SIDES = [
  ['left', 1],
  ['right', -1],
] as const;
const FINGERS = ['Thumb', 'Index', 'Middle', 'Ring', 'Little'];

/** A skeleton being drawn: joints by name, at their places in a T pose that faces +Z, in metres. */
export class Draft {
  joints = [];
  /** The joint that each of VRM's names truly is. */
  bones = {};

  add(name, parent, point, more = {}) {
    const joint = { name, parent, point, hasFlesh: true, ...more };
    this.joints.push(joint);
    if (more.bone) this.bones[more.bone] = joint;
    return joint;
  }

  /** Joints that move no vertex, each under the one before. */
  controls(parent, ...links) {
    return links.reduce((above, [name, point]) => this.add(name, above, point, { hasFlesh: false }), parent);
  }

  chain(name, parent, from, to, count) {
    let joint = parent;
    for (let at = 0; at < count; at++)
      joint = this.add(`${name}${at + 1}`, joint, vec3.lerp(from, to, at / (count - 1)));
  }

  /** Puts a new joint between one and its parent, `share` of the way down. */
  insert(name, below, share, more = {}) {
    below.parent = this.add(name, below.parent, vec3.lerp(below.parent.point, below.point, share), more);
    return below.parent;
  }

  /** Calls back for each side, with its bones by their names less the side, and the sign of its x. */
  bothSides(draw) {
    for (const [side, sign] of SIDES) draw((part) => this.bones[side + part], side, sign);
  }
}

/** The usual body, under the names of a style. `thigh` and `shin` are lengths, and `hipWidth` is half the pelvis's. */
export function draw(style, { thigh = 0.44, shin = 0.42, hipWidth = 0.09, trunk = 0.5, arm = 0.55 } = {}) {
  const draft = new Draft();
  const hip = 0.09 + shin + thigh;
  const root = style.root ? draft.controls(null, [style.root, [0, 0, 0]]) : null;
  const hips = draft.add(style.hips, root, [0, hip + 0.05, 0], { bone: 'hips' });
  const spine = style.spine.map((name, at, all) =>
    draft.add(name, null, [0, hip + trunk * (0.25 + (0.75 * at) / all.length), 0]),
  );
  const neck = style.neck.map((name, at, all) =>
    draft.add(name, null, [0, hip + trunk + 0.04 + (0.1 * at) / all.length, 0]),
  );
  const head = draft.add(style.head, null, [0, hip + trunk + 0.14, 0], { bone: 'head' });
  for (const [at, joint] of [...spine, ...neck, head].entries()) joint.parent = [hips, ...spine, ...neck][at];
  if (spine[0]) draft.bones.spine = spine[0];
  if (neck[0]) draft.bones.neck = neck[0];
  if (style.top) draft.controls(head, [style.top, [0, hip + trunk + 0.34, 0]]);

  for (const [side, sign] of SIDES) {
    const add = (name, parent, [x, y, z], part) =>
      name &&
      draft.add(style.side(name, side), parent, [sign * x, y, z], { bone: part && side + part, hasFlesh: !!part });
    const y = hip + trunk;
    const chest = spine.at(-1) ?? hips;
    const upper = add(
      style.arm[0],
      add(style.collar, chest, [0.04, y, 0], 'Shoulder') ?? chest,
      [0.17, y, 0],
      'UpperArm',
    );
    const hand = add(
      style.arm[2],
      add(style.arm[1], upper, [0.17 + 0.52 * arm, y, 0], 'LowerArm'),
      [0.17 + arm, y, 0],
      'Hand',
    );
    for (const [index, finger] of style.finger ? FINGERS.entries() : []) {
      const parts = index === 0 ? ['Metacarpal', 'Proximal', 'Distal'] : ['Proximal', 'Intermediate', 'Distal'];
      const z = 0.06 - 0.024 * index;
      let joint = (index > 0 && add(style.palm?.(index), hand, [0.195 + arm, y, z / 2])) || hand;
      for (let at = 0; at < 4; at++) {
        const point =
          index === 0
            ? [0.195 + arm + 0.024 * at, y - 0.012 * (at + 1), 0.03 + 0.018 * at]
            : [0.26 + arm + 0.03 * at - 0.004 * Math.abs(index - 2), y, z];
        joint = add(style.finger(index, at), joint, point, parts[at] && finger + parts[at]);
      }
    }
    const knee = add(
      style.leg[1],
      add(style.leg[0], hips, [hipWidth, hip, 0], 'UpperLeg'),
      [hipWidth, 0.09 + shin, 0],
      'LowerLeg',
    );
    const toes = add(
      style.leg[3],
      add(style.leg[2], knee, [hipWidth, 0.09, 0], 'Foot'),
      [hipWidth, 0.02, 0.13],
      'Toes',
    );
    add(style.leg[4], toes, [hipWidth, 0.02, 0.2]);
  }
  style.finish?.(draft);
  return draft;
}

/**
 * A draft as a model, with the truth about it. `arms` lowers them, and `palms` rolls them, in radians. `place` is a
 * matrix above it all. `twisted` gives every joint random axes, and `skinned` each a triangle of flesh.
 */
export function build(
  draft,
  { arms = 0, palms = 0, place = mat4.identity(), twisted = false, skinned = false, unnamed = false, seed = 1 } = {},
) {
  const random = seededRandom(seed);
  const joints = draft.joints
    .map((joint) => [random(), joint])
    .sort((a, b) => a[0] - b[0])
    .map(([, joint]) => joint);
  const worlds = joints.map((joint) => {
    let translation = joint.point;
    const { point } = draft.bones[joint.point[0] > 0 ? 'leftUpperArm' : 'rightUpperArm'] ?? { point: [Infinity] };
    let rotation = twisted
      ? quat.normalize([random() - 0.5, random() - 0.5, random() - 0.5, random() - 0.5])
      : quat.identity();
    if (
      Math.abs(joint.point[0]) >= Math.abs(point[0]) &&
      Math.abs(joint.point[1] - point[1]) < 0.06 &&
      !joint.isApart
    ) {
      const turn = quat.multiply(
        quat.fromAxisAngle([0, 0, -Math.sign(point[0])], arms),
        quat.fromAxisAngle([1, 0, 0], -palms),
      );
      translation = vec3.add(point, quat.rotate(turn, vec3.subtract(joint.point, point)));
      if (twisted) rotation = quat.multiply(turn, rotation);
    }
    return mat4.compose({ translation, rotation });
  });
  const nodes = joints.map(({ name, parent }, node) => {
    const above = parent ? joints.indexOf(parent) : joints.length;
    const { translation, rotation } = mat4.decompose(
      mat4.multiply(mat4.invert(worlds[above] ?? mat4.identity()), worlds[node]),
    );
    return { name: unnamed ? '' : name, parent: above, translation, rotation };
  });
  const { translation, rotation, scale } = mat4.decompose(place);
  nodes.push({ name: unnamed ? '' : 'Armature', translation, rotation, scale });

  const fleshed = joints.flatMap(({ hasFlesh }, node) => (hasFlesh ? node : []));
  const attributes = {
    positions: fleshed.flatMap((node) =>
      [
        [0.02, 0, 0],
        [-0.01, 0.02, 0],
        [-0.01, -0.02, 0],
      ].flatMap((corner) => vec3.add(corner, worlds[node].slice(12, 15))),
    ),
    joints: fleshed.flatMap((node) => [0, 1, 2].flatMap(() => [node, 0, 0, 0])),
    weights: fleshed.flatMap(() => [0, 1, 2].flatMap(() => [1, 0, 0, 0])),
  };
  const skin = { joints: [...joints.keys()], inverseBindMatrices: worlds.flatMap((world) => mat4.invert(world)) };
  const parts = skinned
    ? { nodes: [...nodes, { meshes: [0], skin: 0 }], meshes: [{ attributes }], skins: [skin] }
    : { nodes };

  const flip = (bone) =>
    mat4.mirrors(place) ? bone.replace(/^left|^right/, (side) => (side === 'left' ? 'right' : 'left')) : bone;
  return {
    parts,
    model: createModel(parts),
    bones: Object.fromEntries(Object.entries(draft.bones).map(([bone, joint]) => [flip(bone), joints.indexOf(joint)])),
    front: vec3.normalize(mat4.transformDirection(place, [0, 0, 1])),
    up: vec3.normalize(mat4.transformDirection(place, [0, 1, 0])),
    find: (name) => joints.findIndex((joint) => joint.name === name),
  };
}

export const PLACES = {
  'in centimetres': mat4.scaling([100, 100, 100]),
  'tiny, and facing −Z': mat4.multiply(mat4.rotationY(Math.PI), mat4.scaling([1e-3, 1e-3, 1e-3])),
  'facing +X, away from the origin': mat4.multiply(mat4.translation([3, 1, -2]), mat4.rotationY(Math.PI / 2)),
  'facing between the axes': mat4.rotationY(0.6),
  'with Z up': mat4.rotationX(Math.PI / 2),
  mirrored: mat4.scaling([-1, 1, 1]),
};
