// The mannequin at rest: a T-pose in metres that faces +Z, in which no joint is turned.
import { mat4, quat, type Vec3, vec3 } from 'trihedron';

export const sides = [
  ['Left', 1],
  ['Right', -1],
] as const;

type Joint = readonly [name: string, parent: string | null, place: Vec3];

/** Parents come first. */
export const joints: readonly Joint[] = [
  ['Hips', null, [0, 0.95, 0]],
  ['Spine', 'Hips', [0, 1.06, 0]],
  ['Chest', 'Spine', [0, 1.2, 0]],
  ['Neck', 'Chest', [0, 1.45, 0]],
  ['Head', 'Neck', [0, 1.53, 0]],
  ...sides.flatMap(([side, x]): Joint[] => [
    [`${side}Shoulder`, 'Chest', [0.04 * x, 1.39, 0]],
    [`${side}UpperArm`, `${side}Shoulder`, [0.19 * x, 1.39, 0]],
    [`${side}LowerArm`, `${side}UpperArm`, [0.47 * x, 1.39, -0.01]],
    [`${side}Hand`, `${side}LowerArm`, [0.72 * x, 1.39, 0]],
    [`${side}UpperLeg`, 'Hips', [0.09 * x, 0.9, 0]],
    [`${side}LowerLeg`, `${side}UpperLeg`, [0.09 * x, 0.49, 0.015]],
    [`${side}Foot`, `${side}LowerLeg`, [0.09 * x, 0.08, 0]],
    [`${side}Toes`, `${side}Foot`, [0.09 * x, 0.03, 0.12]],
  ]),
];

export const jointNamed = (name: string): number => joints.findIndex(([own]) => own === name);
export const placeOf = (name: string): Vec3 => joints[jointNamed(name)][2];

export const nodes = joints.map(([name, parent, place]) => ({
  name,
  parent: parent ? jointNamed(parent) : -1,
  translation: parent ? vec3.subtract(place, placeOf(parent)) : place,
}));

/** The triangles of one colour. Each vertex follows one joint. */
export interface Surface {
  readonly name: string;
  readonly color: readonly number[];
  readonly positions: number[];
  readonly normals: number[];
  readonly joints: number[];
  readonly indices: number[];
}

const around = 16;
const ringsInCap = 5;

/** Adds two balls and the cone between them, all stretched by `stretch` about the first. */
function addLimb(to: Surface, joint: string, start: Vec3, end: Vec3, radii: number[], stretch: Vec3 = [1, 1, 1]): void {
  const axis = vec3.subtract(end, start);
  const turn = mat4.fromQuat(quat.fromTo([0, 1, 0], vec3.length(axis) > 0 ? axis : [0, 1, 0]));
  const shape = mat4.chain(turn, mat4.scaling(stretch));
  const first = to.positions.length / 3;
  for (let ring = 0; ring < 2 * ringsInCap; ring++) {
    const cap = ring < ringsInCap ? 0 : 1;
    const latitude = (Math.PI / 2) * ((ring - cap) / (ringsInCap - 1) - 1);
    for (let step = 0; step < around; step++) {
      const angle = (2 * Math.PI * step) / around;
      const out: Vec3 = [
        Math.cos(latitude) * Math.sin(angle),
        Math.sin(latitude),
        Math.cos(latitude) * Math.cos(angle),
      ];
      to.positions.push(...vec3.addScaled(cap ? end : start, mat4.transformDirection(shape, out), radii.at(-cap) ?? 0));
      to.normals.push(...vec3.normalize(mat4.transformNormal(shape, out)));
      to.joints.push(jointNamed(joint), 0, 0, 0);
      const [here, next] = [step, (step + 1) % around].map((each) => first + ring * around + each);
      if (ring > 0) to.indices.push(here - around, next - around, next, here - around, next, here);
    }
  }
}

export function buildSurfaces(): Surface[] {
  const surface = (name: string, color: number[]): Surface => {
    return { name, color, positions: [], normals: [], joints: [], indices: [] };
  };
  const wood = surface('Wood', [0.85, 0.5, 0.2, 1]);
  const dark = surface('Joints', [0.06, 0.075, 0.11, 1]);
  const ball = (joint: string, radius: number, at = placeOf(joint)): void => addLimb(dark, joint, at, at, [radius]);
  const between = (joint: string, next: string, radii: number[]): void => {
    const [start, end] = [placeOf(joint), placeOf(next)];
    addLimb(wood, joint, vec3.lerp(start, end, 0.24), vec3.lerp(start, end, 0.8), radii);
  };

  addLimb(wood, 'Hips', [0, 0.95, 0], [0, 0.98, 0], [0.095, 0.085], [1.5, 0.85, 1]);
  addLimb(dark, 'Spine', [0, 1.06, 0], [0, 1.16, 0], [0.075], [1.25, 1, 1]);
  addLimb(wood, 'Chest', [0, 1.2, 0], [0, 1.36, 0], [0.085, 0.11], [1.45, 0.8, 1]);
  addLimb(dark, 'Neck', [0, 1.44, 0], [0, 1.54, 0], [0.036]);
  addLimb(wood, 'Head', [0, 1.585, 0.012], [0, 1.65, 0], [0.072, 0.095], [0.92, 1, 1]);
  for (const [side, x] of sides) {
    ball('Head', 0.012, [0.033 * x, 1.645, 0.085]);
    ball(`${side}UpperArm`, 0.05);
    between(`${side}UpperArm`, `${side}LowerArm`, [0.047, 0.038]);
    ball(`${side}LowerArm`, 0.035);
    between(`${side}LowerArm`, `${side}Hand`, [0.039, 0.029]);
    ball(`${side}Hand`, 0.026);
    addLimb(wood, `${side}Hand`, [0.775 * x, 1.39, 0], [0.84 * x, 1.39, 0], [0.042, 0.036], [1, 0.45, 1]);
    addLimb(wood, `${side}Hand`, [0.765 * x, 1.385, 0.025], [0.8 * x, 1.38, 0.065], [0.015, 0.012]);
    ball(`${side}UpperLeg`, 0.062);
    between(`${side}UpperLeg`, `${side}LowerLeg`, [0.072, 0.054]);
    ball(`${side}LowerLeg`, 0.048);
    between(`${side}LowerLeg`, `${side}Foot`, [0.054, 0.038]);
    addLimb(dark, `${side}Foot`, placeOf(`${side}Foot`), [0.09 * x, 0.1, 0], [0.033]);
    addLimb(wood, `${side}Foot`, [0.09 * x, 0.04, -0.025], [0.09 * x, 0.03, 0.1], [0.04, 0.03], [1.25, 1, 1]);
    addLimb(wood, `${side}Toes`, [0.09 * x, 0.026, 0.135], [0.09 * x, 0.022, 0.165], [0.026, 0.022], [1.55, 1, 1]);
  }
  return [wood, dark];
}
