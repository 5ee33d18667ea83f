import { degrees } from '../math/angles.js';
import * as quat from '../math/quat/index.js';
import type { Quat } from '../types/index.js';
import type { Explanation, Lens, MatrixKind, Pinhole } from './explanation.js';

const HEADLINES: Record<MatrixKind, string> = {
  identity: 'The identity: it changes nothing.',
  rigid: 'A rigid transform: it keeps shapes and sizes.',
  similarity: 'A similarity: it keeps shapes, but not their size or their hand.',
  affine: 'An affine transform: it keeps parallel lines parallel, but not shapes.',
  perspective: 'A perspective lens.',
  projective: 'A projective transform: its last row is not 0, 0, 0, 1.',
  singular: 'A singular matrix.',
};

const EULER_ORDERS = [
  ['XYZ', 'moving axes, as in three.js'],
  ['YXZ', 'moving axes, as in Unity, Godot and Babylon.js'],
  ['xyz', 'fixed axes, as in Blender, Maya and ROS'],
] as const;

/**
 * An explanation in plain words, a line at a time, with its warnings last. Details are indented by two spaces, and
 * numbers have six significant digits. The wording may change: programs should read the explanation itself.
 */
export function describe(explanation: Explanation): string[] {
  const { kind, determinant, eye, lenses, intrinsics, warnings } = explanation;
  const lines = [headline(explanation)];
  if (intrinsics) lines.push(...describePinhole(intrinsics));
  else if (kind !== 'identity') lines.push(...describeParts(explanation));
  if (eye !== null) lines.push(`Eye: at ${list(eye)}`);
  if (lenses !== null) lines.push(...describeLenses(lenses));
  if (determinant !== null) lines.push(`Determinant: ${figure(determinant)}`);
  return [...lines, ...warnings.map(({ message }) => `Warning: ${message}`)];
}

function headline({ kind, determinant, lenses, scale, mirrors, intrinsics, eye }: Explanation): string {
  if (intrinsics)
    return `A pinhole camera's ${eye ? 'projection, K·[R t]' : 'intrinsics, K'}: it takes points to pixels.`;
  if (determinant === null) return 'A broken matrix: not all of its cells are finite numbers.';
  if (kind === 'projective' && lenses !== null) return 'A view-projection: a camera, and its perspective lens.';
  if (kind !== 'similarity') return HEADLINES[kind];
  if (scale?.[1] === 1) return 'A similarity that is a mirror image: it keeps shapes and sizes, but not their hand.';
  return mirrors ? HEADLINES[kind] : 'A similarity: it keeps shapes, but not their size.';
}

function describeParts({ translation, rotation, scale, shear, mirrors }: Explanation): string[] {
  if (translation === null || rotation === null || scale === null || shear === null) return [];
  const isEven = scale.every((factor) => factor === scale[0]);
  const [xy, xz, yz] = rounded(shear, 1).map(figure);
  return [
    `Translation: ${translation.some(Boolean) ? `moves by (${translation.map(figure).join(', ')})` : 'none'}`,
    ...describeTurn(rotation),
    `Scale: ${isEven ? (scale[0] === 1 ? 'none' : `${figure(scale[0])} on every axis`) : `(${scale.map(figure).join(', ')})`}`,
    `Shear: ${shear.some(Boolean) ? `xy ${xy}, xz ${xz}, yz ${yz}` : 'none'}`,
    `Mirror: ${mirrors ? 'yes, so triangles change their winding. It is shown as a negative x scale.' : 'none'}`,
  ];
}

function describeTurn(rotation: Quat): string[] {
  const { axis, angle } = quat.toAxisAngle(rotation);
  if (angle < 1e-12) return ['Rotation: none'];
  return [
    `Rotation: turns ${figure(degrees(angle))}° about the axis ${list(axis)}`,
    ...EULER_ORDERS.map(([order, users]) => {
      const angles = rounded(quat.toEuler(rotation, order).map(degrees));
      return `  Euler ${order}: ${angles.map((value, index) => `${order[index].toLowerCase()} ${figure(value)}°`).join(', ')} (${users})`;
    }),
    `  Quaternion x, y, z, w: ${list(rotation)}`,
  ];
}

function describePinhole({ fx, fy, cx, cy, skew }: Pinhole): string[] {
  const [horizontal, vertical] = [cx / fx, cy / fy].map((half) => figure(degrees(2 * Math.atan(half))));
  return [
    `Focal length: fx ${figure(fx)}, fy ${figure(fy)} pixels`,
    `Principal point: cx ${figure(cx)}, cy ${figure(cy)}`,
    `  if that is the image's centre: field of view ${vertical}° vertical, ${horizontal}° horizontal`,
    `Skew: ${Math.abs(skew) < 1e-9 * fx ? 'none' : figure(skew)}`,
  ];
}

/** Clip spaces that differ only in name share a paragraph. */
function describeLenses(lenses: Lens[]): string[] {
  const spaces = new Map<string, string[]>();
  for (const lens of lenses) {
    const text = describeLens(lens).join('\n');
    spaces.set(text, [...(spaces.get(text) ?? []), lens.clipSpace]);
  }
  const what = lenses[0].type === 'orthographic' ? 'As an orthographic lens' : 'Lens';
  return [...spaces].flatMap(([text, names]) => `${what}, for ${names.join(', ')}${text}`.split('\n'));
}

function describeLens(lens: Lens): string[] {
  const depths = lens.clipSpace === 'webgl' || lens.clipSpace === 'opengl' ? 'depth -1 to 1' : 'depth 0 to 1';
  const lines = [` (${depths}${lens.clipSpace === 'vulkan' ? ', y down' : ''}):`];
  const angle = (low: number, high: number): string => `${figure(degrees(Math.atan(high) - Math.atan(low)))}°`;
  if (lens.type === 'perspective') {
    const [height, width] = [1, lens.aspect].map((factor) => factor * Math.tan(lens.fovY / 2));
    lines.push(
      `  field of view ${angle(-height, height)} vertical, ${angle(-width, width)} horizontal, aspect ${figure(lens.aspect)}`,
    );
  } else {
    const [left, right, bottom, top] = rounded([lens.left, lens.right, lens.bottom, lens.top]);
    const aspect = `aspect ${figure(Math.abs((right - left) / (top - bottom)))}`;
    const sides = `left ${figure(left)}, right ${figure(right)}, bottom ${figure(bottom)}, top ${figure(top)}`;
    if (lens.type === 'orthographic') lines.push(`  ${sides}, ${aspect}`);
    else {
      const [vertical, horizontal] = [
        [bottom, top],
        [left, right],
      ].map(([low, high]) => angle(low / lens.near, high / lens.near));
      lines.push(`  field of view ${vertical} vertical, ${horizontal} horizontal, ${aspect}`, `  off centre: ${sides}`);
    }
  }
  const far = lens.far === Infinity ? 'at infinity' : figure(lens.far);
  lines.push(
    `  near ${figure(lens.near)}, far ${far}, ${lens.handedness}-handed${lens.reversedZ ? ', reversed depth' : ''}`,
  );
  return lines;
}

function figure(value: number): string {
  return String(Number(value.toPrecision(6)));
}

/** Zeros what is only noise beside the largest of `values`. */
function rounded(values: number[], least = 0): number[] {
  const largest = Math.max(least, ...values.map(Math.abs));
  return values.map((value) => (Math.abs(value) < 1e-9 * largest ? 0 : value));
}

function list(values: number[]): string {
  return `(${rounded(values).map(figure).join(', ')})`;
}
