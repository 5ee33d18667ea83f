import { seededRandom } from '../harness.js';

/** The joints of a T pose in centimetres, as `[name, parent, offset]`, parents first: 22, or with fingers 52. */
export function skeleton({ fingers = false, scale = 1 } = {}) {
  const joints = [['Hips', null, [0, 98, 0]]];
  const chain = (parent, links) => {
    for (const [at, [name, ...offset]] of links.entries()) joints.push([name, links[at - 1]?.[0] ?? parent, offset]);
  };
  chain('Hips', [
    ['Spine', 0, 10, 0],
    ['Spine1', 0, 12, 0],
    ['Spine2', 0, 13, 0],
    ['Neck', 0, 15, 0],
    ['Head', 0, 10, 0],
  ]);
  for (const [side, x] of [
    ['Left', 1],
    ['Right', -1],
  ]) {
    const sided = (links) => links.map(([name, along, ...rest]) => [side + name, x * along, ...rest]);
    chain(
      'Spine2',
      sided([
        ['Shoulder', 5, 11, 0],
        ['Arm', 12, 0, 0],
        ['ForeArm', 28, 0, 0],
        ['Hand', 26, 0, 0],
      ]),
    );
    chain(
      'Hips',
      sided([
        ['UpLeg', 9, -5, 0],
        ['Leg', 0, -43, 0],
        ['Foot', 0, -42, 0],
        ['ToeBase', 0, -7, 13],
      ]),
    );
    for (const [index, finger] of fingers ? ['Thumb', 'Index', 'Middle', 'Ring', 'Pinky'].entries() : []) {
      chain(
        `${side}Hand`,
        sided([
          [`${finger}1`, index ? 9 : 3, 0, 4.5 - 2.2 * index],
          [`${finger}2`, 3, 0, 0],
          [`${finger}3`, 2.5, 0, 0],
        ]),
      );
    }
  }
  return joints.map(([name, parent, offset]) => [name, parent, offset.map((length) => length * scale)]);
}

/** A BVH file of a walk, in which every joint moves, with the tremble of real capture. */
export function captureText(joints, seconds, rate) {
  const order = [];
  const describe = ([name, parent, offset]) => {
    order.push(name);
    const children = joints.filter((joint) => joint[1] === name).map(describe);
    const channels = `${parent ? 3 : '6 Xposition Yposition Zposition'} Zrotation Xrotation Yrotation`;
    const body = children.length > 0 ? children.join('') : 'End Site\n{\nOFFSET 0 0 0\n}\n';
    return `${parent ? 'JOINT' : 'ROOT'} ${name}\n{\nOFFSET ${parent ? offset.join(' ') : '0 0 0'}\nCHANNELS ${channels}\n${body}}\n`;
  };
  const hierarchy = describe(joints[0]);

  const random = seededRandom();
  const rows = Array.from({ length: seconds * rate + 1 }, (_, frame) => {
    const time = frame / rate;
    const angles = order.flatMap((name, index) => {
      const sign = name.startsWith('Right') ? -1 : 1;
      const [swing, lift] = [sign * Math.sin(2 * Math.PI * time), sign * Math.cos(2 * Math.PI * time)];
      const gait = {
        UpLeg: [0, -25 * swing - 10, 0],
        Leg: [0, 25 + 20 * lift, 0],
        Arm: [-70 * sign, 0, 25 * swing * sign],
      };
      const main = gait[name.replace(/^Left|^Right/, '')] ?? [0, 0, 0];
      return main.map((angle, axis) => angle + 3 * Math.sin(2 * time + index + axis) + 0.05 * random());
    });
    return [0, 95 + 2 * Math.cos(4 * Math.PI * time), 120 * time, ...angles].map((value) => value.toFixed(4)).join(' ');
  });
  return `HIERARCHY\n${hierarchy}MOTION\nFrames: ${rows.length}\nFrame Time: ${1 / rate}\n${rows.join('\n')}\n`;
}
