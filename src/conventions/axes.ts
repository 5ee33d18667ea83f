import { argumentError } from '../errors/index.js';
import { knownName } from './known-name.js';

/** An axis and its sense. Without a sign it is positive. */
export type Axis = `${'' | '+' | '-'}${'x' | 'y' | 'z'}`;

/** A convention of your own. Its hand follows from the three axes, and its camera looks along `forward`. */
export interface Axes {
  /** Where a model faces. */
  readonly forward: Axis;
  /** Where its head points. */
  readonly up: Axis;
  /** The model's own right, which is the left of someone who faces it. */
  readonly right: Axis;
  /** 1 unless given. Eye space is always in the world's unit, so a `camera` has no use for it. */
  readonly metersPerUnit?: number;
}

/**
 * A known convention. Unreal has two: `'unreal'` for its actors, which face +X, and `'unreal-import'` for models as
 * its importers leave them, facing +Y. `'direct3d'` means DirectXMath's left-handed functions, `'opengl'` is eye
 * space, `'ros'` is a body's frame, and `'minecraft'` is the world, not a model file.
 */
export type ConventionName =
  | 'gltf'
  | 'three'
  | 'godot'
  | 'maya'
  | 'minecraft'
  | 'opengl'
  | 'unity'
  | 'babylon'
  | 'direct3d'
  | 'blender'
  | '3dsmax'
  | 'unreal'
  | 'unreal-import'
  | 'ros'
  | 'opencv';

/** One side of a conversion: a name, your own axes, or the world of one with the camera of another. */
export type Convention =
  ConventionName | Axes | { readonly world: ConventionName | Axes; readonly camera: ConventionName | Axes };

/** The axes that point forward, up and right. */
export type Frame = readonly [forward: Axis, up: Axis, right: Axis];

/** How a model stands, how a camera stands in its own space, and what a unit is. */
export type Frames = readonly [world: Frame, camera: Frame, metersPerUnit: number];

const GLTF: Frame = ['+z', '+y', '-x'];
const OPENGL: Frame = ['-z', '+y', '+x'];
const UNITY: Frame = ['+z', '+y', '+x'];
const BLENDER: Frame = ['-y', '+z', '-x'];
const UNREAL: Frame = ['+x', '+z', '+y'];
const ROS: Frame = ['+x', '+z', '-y'];
const OPENCV: Frame = ['+z', '-y', '+x'];

const KNOWN: Record<ConventionName, Frames> = {
  gltf: [GLTF, OPENGL, 1],
  three: [GLTF, OPENGL, 1],
  godot: [GLTF, OPENGL, 1],
  maya: [GLTF, OPENGL, 0.01],
  minecraft: [GLTF, OPENGL, 1],
  opengl: [OPENGL, OPENGL, 1],
  unity: [UNITY, UNITY, 1],
  babylon: [UNITY, UNITY, 1],
  direct3d: [UNITY, UNITY, 1],
  blender: [BLENDER, OPENGL, 1],
  '3dsmax': [BLENDER, OPENGL, 0.0254],
  unreal: [UNREAL, UNREAL, 0.01],
  'unreal-import': [['+y', '+z', '-x'], UNREAL, 0.01],
  ros: [ROS, ROS, 1],
  opencv: [OPENCV, OPENCV, 1],
};

/** The names that `between` knows, in a new array. */
export function names(): ConventionName[] {
  return Object.keys(KNOWN) as ConventionName[];
}

/** Checks one side of a conversion, and gives its frames. `subject` names it in an error. */
export function framesOf(convention: Convention, subject: string): Frames {
  if (typeof convention !== 'object' || convention === null) return KNOWN[knownName(KNOWN, convention, subject)];
  if ('world' in convention) {
    const [world, , metersPerUnit] = framesOf(convention.world, `${subject}.world`);
    return [world, framesOf(convention.camera, `${subject}.camera`)[1], metersPerUnit];
  }
  const { metersPerUnit = 1 } = convention;
  if (!(Number.isFinite(metersPerUnit) && metersPerUnit > 0)) {
    throw argumentError(
      'out-of-range',
      `${subject}.metersPerUnit`,
      `is ${metersPerUnit}, but must be a positive number.`,
      { value: metersPerUnit },
    );
  }
  const frame: Frame = [
    signedAxis(convention.forward, `${subject}.forward`),
    signedAxis(convention.up, `${subject}.up`),
    signedAxis(convention.right, `${subject}.right`),
  ];
  if (new Set(frame.map((axis) => axis[1])).size < 3) {
    throw argumentError(
      'out-of-range',
      subject,
      `has the axes ${frame.join(', ')}, but must use each of x, y and z once.`,
      { value: frame },
    );
  }
  return [frame, frame, metersPerUnit];
}

function signedAxis(axis: Axis, subject: string): Axis {
  const match = /^([+-]?)([xyz])$/.exec(String(axis).trim().toLowerCase());
  if (match === null)
    throw argumentError('unknown-name', subject, `is '${axis}', but must be an axis such as '+x' or '-z'.`, {
      name: axis,
    });
  return `${match[1] || '+'}${match[2]}` as Axis;
}
