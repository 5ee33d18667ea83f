// The mannequin's clips. Each says where the feet go and how the upper body turns, and `reach` bends the legs.
import { type Quat, quat, radians, type Vec3, vec3 } from 'trihedron';
import { type ClipParts, createModel, ModelInstance, reach } from 'trihedron/animation';
import { nodes, placeOf, sides } from './body.js';

/** Degrees about X, Y and Z. A left limb's are given, and a right limb mirrors them. */
type Turn = Vec3;

interface Limbs {
  /** How far the foot is ahead of its place at rest and above it, and the degrees by which its heel is raised. */
  readonly foot: readonly [ahead: number, lift: number, heel: number];
  readonly arm: Turn;
  readonly elbow: number;
}

interface Stance {
  /** From their place at rest. */
  readonly hips: Vec3;
  readonly trunk: Readonly<Record<string, Turn>>;
  readonly limbs: readonly [left: Limbs, right: Limbs];
}

const keysPerSecond = 30;
const wave = (phase: number): number => Math.sin(2 * Math.PI * phase);
const swell = (phase: number): number => (1 - Math.cos(2 * Math.PI * phase)) / 2;

function idle(phase: number): Stance {
  const breath = wave(phase);
  const limbs = (ahead: number): Limbs => ({ foot: [ahead, 0, 0], arm: [3, 0, -78 + 1.5 * breath], elbow: 16 });
  return {
    hips: [0.012 * breath, -0.012 - 0.006 * swell(2 * phase), 0],
    trunk: { Chest: [1.5 * wave(2 * phase), 0, breath], Head: [0, 9 * wave(phase + 0.2), 0] },
    limbs: [limbs(0.04), limbs(-0.04)],
  };
}

/** On the spot, and the left heel lands at phase 0. `effort` is 0 for a walk and 1 for a run. */
function gait(effort: number, phase: number): Stance {
  const mix = (walk: number, run: number): number => walk + (run - walk) * effort;
  const [grounded, stride] = [mix(0.6, 0.34), mix(0.54, 0.62)];
  const limbs = (own: number): Limbs => {
    const [stance, swing] = [Math.min(own / grounded, 1), Math.max(own - grounded, 0) / (1 - grounded)];
    const ahead = stride * (mix(0.46, 0.4) - stance + swell(swing / 2)) - mix(0.05, 0.2) * wave(swing) * (1 - swing);
    const heel = mix(32, 45) * (swing > 0 ? 1 - swell(swing / 2) : stance ** 5);
    return {
      foot: [ahead, mix(0.06, 0.26) * wave(swing / 2) * (1 - swing / 2), heel],
      arm: [mix(22, 40) * wave(own + 0.25) + mix(0, 8), 0, -79],
      elbow: mix(22, 88) - 10 * wave(own + 0.25),
    };
  };
  const twist = mix(5, 8) * wave(phase + 0.25);
  return {
    hips: [mix(0.016, 0.008) * wave(phase), mix(-0.04, -0.025) + mix(0.03, -0.06) * swell(2 * phase + mix(0, 0.16)), 0],
    trunk: { Hips: [mix(2, 8), -twist, 0], Chest: [mix(0, 4), 2 * twist, 0], Head: [mix(0, -8), -twist, 0] },
    limbs: [limbs(phase), limbs((phase + 0.5) % 1)],
  };
}

function greet(phase: number): Stance {
  const { hips, limbs } = idle(phase);
  return {
    hips,
    trunk: { Chest: [0, -5, -3], Head: [0, 5, 5] },
    limbs: [limbs[0], { ...limbs[1], arm: [-85, -5, -20], elbow: 72 + 24 * wave(3 * phase) }],
  };
}

function squat(phase: number): Stance {
  const depth = swell(phase);
  const limbs: Limbs = { foot: [0, 0, 0], arm: [-110 * depth, 0, -79], elbow: 16 - 8 * depth };
  return {
    hips: [0, -0.012 - 0.4 * depth, -0.2 * depth],
    trunk: { Hips: [26 * depth, 0, 0], Chest: [8 * depth, 0, 0], Head: [-26 * depth, 0, 0] },
    limbs: [limbs, limbs],
  };
}

/** Turns about Z, then Y, then X. `x` is −1 for a right limb. */
function rotationOf([aboutX, aboutY, aboutZ]: Turn, x = 1): Quat {
  return quat.fromEuler([radians(aboutX), radians(aboutY * x), radians(aboutZ * x)], 'XYZ');
}

function take(figure: ModelInstance, { hips, trunk, limbs }: Stance): void {
  figure.pose();
  figure.setJoint('Hips', { translation: vec3.add(placeOf('Hips'), hips) });
  for (const [joint, turn] of Object.entries(trunk)) figure.setJoint(joint, { rotation: rotationOf(turn) });
  for (const [index, [side, x]] of sides.entries()) {
    const { foot, arm, elbow } = limbs[index];
    const [ahead, lift, heel] = foot;
    figure.setJoint(`${side}UpperArm`, { rotation: rotationOf(arm, x) });
    figure.setJoint(`${side}LowerArm`, { rotation: rotationOf([0, -elbow, 0], x) });
    // The foot turns about its toes, which stay level.
    const rotation = rotationOf([heel, 0, 0]);
    const toes = placeOf(`${side}Toes`);
    const ankle = vec3.add(toes, quat.rotate(rotation, vec3.subtract(placeOf(`${side}Foot`), toes)));
    reach(figure, `${side}Foot`, vec3.add(ankle, [0.01 * x, lift, ahead]), { rotation, pole: [0.25 * x, 0.6, 2] });
    figure.setJoint(`${side}Toes`, { rotation: rotationOf([-heel, 0, 0]) });
  }
}

export function buildClips(): ClipParts[] {
  const figure = new ModelInstance(createModel({ nodes }));
  const record = (name: string, seconds: number, stanceAt: (phase: number) => Stance): ClipParts => {
    const count = Math.round(seconds * keysPerSecond);
    const times = Array.from({ length: count + 1 }, (_, key) => key / keysPerSecond);
    const poses = times.map((_, key) => {
      take(figure, stanceAt((key % count) / count));
      return figure.savePose();
    });
    const channel = (node: number, path: 'translation' | 'rotation') => {
      return { node, path, times, values: poses.flatMap((pose) => [...pose.localTransform(node)[path]]) };
    };
    return { name, channels: [channel(0, 'translation'), ...nodes.map((_, node) => channel(node, 'rotation'))] };
  };
  return [
    record('Walk', 1.1, (phase) => gait(0, phase)),
    record('Run', 0.7, (phase) => gait(1, phase)),
    record('Idle', 4, idle),
    record('Wave', 2, greet),
    record('Squat', 2.4, squat),
  ];
}
