// From three.js's tracks to a model's channels.
import {
  AdditiveAnimationBlendMode,
  type AnimationClip,
  Euler,
  type Interpolant,
  InterpolateDiscrete,
  InterpolateLinear,
  type KeyframeTrack,
  type Mesh,
  type Object3D,
  PropertyBinding,
  Quaternion,
  type SkinnedMesh,
} from 'three';
import type { ClipChannel, ClipParts } from '../../animation/index.js';
import { show } from '../../animation/model/names.js';
import { type ObjectTree, pivotOf } from './nodes.js';

type Channel = ClipParts['channels'][number];
type Path = ClipChannel['path'];

/** A track with the factory that three.js's types leave out. */
export type InterpolatedTrack = KeyframeTrack & {
  createInterpolant: ((result?: Float32Array) => Interpolant) & { isInterpolantFactoryMethodGLTFCubicSpline?: boolean };
};

/** The tracks that animate one property of one node, each the whole of it or one element. */
interface Property {
  readonly node: number;
  readonly name: string;
  readonly tracks: { readonly track: InterpolatedTrack; readonly element?: number }[];
}

const PATHS = /* @__PURE__ */ new Map<string, Path>([
  ['position', 'translation'],
  ['quaternion', 'rotation'],
  ['rotation', 'rotation'],
  ['scale', 'scale'],
  ['morphTargetInfluences', 'weights'],
]);
/** Keys a second, for a curve that no kind of channel can hold. */
const RATE = 60;

export function readClip(clip: AnimationClip, tree: ObjectTree, warn?: (message: string) => void): ClipParts {
  const properties = new Map<string, Property>();
  for (const track of clip.tracks as InterpolatedTrack[]) {
    const bound = bind(track, tree);
    if (!bound) {
      warn?.(`The track ${show(track.name)} of clip ${show(clip.name)} moves nothing in the object, and is left out.`);
      continue;
    }
    const { node, name, element } = bound;
    const property = properties.get(`${node} ${name}`) ?? { node, name, tracks: [] };
    properties.set(`${node} ${name}`, property);
    property.tracks.push({ track, element });
  }

  const duration = Math.fround(clip.duration);
  const all = [...properties.values()];
  const additive = clip.blendMode === AdditiveAnimationBlendMode;
  const channels = all
    .filter(({ name }) => name !== 'visible')
    .map((property) => (!additive && copy(property, duration)) || sample(property, tree, duration, additive));
  const visibility = all
    .filter(({ name }) => name === 'visible')
    .map(({ node, tracks: [{ track }] }) => {
      const times = track.times.filter((time, key) => key === 0 || time <= duration);
      return { node, times, values: Array.from(times, (_, key) => Number(track.values[key])) };
    });
  return { name: clip.name, channels, visibility, minDuration: duration };
}

/** Finds a track's target as a mixer on the root would. */
function bind(track: KeyframeTrack, { root, parents, nodes }: ObjectTree) {
  const { nodeName, objectName, objectIndex, propertyName, propertyIndex } = PropertyBinding.parseTrackName(track.name);
  let object = PropertyBinding.findNode(root, nodeName) as Object3D | null | undefined;
  if (objectName) {
    const skeleton = objectName === 'bones' ? (object as SkinnedMesh | null)?.skeleton : undefined;
    object = skeleton?.getBoneByName(objectIndex) ?? skeleton?.bones[Number(objectIndex)];
  }
  const own = object ? nodes.get(object) : undefined;
  if (own === undefined) return null;
  if (propertyName === 'visible') return { node: own, name: propertyName };
  const node = propertyName !== 'morphTargetInfluences' && pivotOf(object as Object3D) ? parents[own] : own;
  const size = PATHS.has(propertyName) ? restValue(object as Mesh, propertyName).length : 0;
  if (size === 0) return null;
  if (propertyIndex === undefined) return { node, name: propertyName };
  const element =
    propertyName === 'morphTargetInfluences'
      ? ((object as Mesh).morphTargetDictionary?.[propertyIndex] ?? Number(propertyIndex))
      : ['x', 'y', 'z', 'w'].indexOf(propertyIndex);
  return element >= 0 && element < size ? { node, name: propertyName, element } : null;
}

function restValue(object: Mesh, name: string): number[] {
  if (name === 'morphTargetInfluences') return object.morphTargetInfluences ?? [];
  if (name === 'rotation') return [object.rotation.x, object.rotation.y, object.rotation.z];
  return object[name as 'position' | 'quaternion' | 'scale'].toArray();
}

function interpolationOf(track: InterpolatedTrack): ClipChannel['interpolation'] | undefined {
  if (track.createInterpolant.isInterpolantFactoryMethodGLTFCubicSpline) return 'cubic';
  if (track.getInterpolation() === InterpolateDiscrete) return 'step';
  return track.getInterpolation() === InterpolateLinear ? 'linear' : undefined;
}

/** The channel that has a track's own keys, if there is one. */
function copy({ node, name, tracks }: Property, duration: number): Channel | undefined {
  const [{ track, element }] = tracks;
  const { times, values } = track;
  const interpolation = interpolationOf(track);
  const whole = tracks.length === 1 && element === undefined && name !== 'rotation';
  if (!whole || !interpolation || times[times.length - 1] > duration) return undefined;
  return { node, path: PATHS.get(name) as Path, interpolation, times, values };
}

/** The float just before each step or repeated time of a track. Without a key there, a jump would become a slope. */
function beforeJumps(track: InterpolatedTrack): number[] {
  const steps = interpolationOf(track) === 'step';
  return Array.from(track.times)
    .filter((time, key, times) => key > 0 && (steps || time === times[key - 1]))
    .map((time) => Math.fround(time - Math.abs(time) * 2 ** -23));
}

/** One channel from any tracks: keyed wherever one of them is, and at a steady rate too where that would not be exact. */
function sample({ node, name, tracks }: Property, tree: ObjectTree, duration: number, additive: boolean): Channel {
  const object = tree.objects[node] as Mesh;
  const kinds = new Set(tracks.map(({ track }) => interpolationOf(track)));
  const step = kinds.size === 1 && kinds.has('step');
  const exact = step || (kinds.size === 1 && kinds.has('linear') && name !== 'rotation');
  const moments = new Set(tracks.flatMap(({ track }) => Array.from(track.times, (time) => Math.min(time, duration))));
  if (!exact) for (let key = 0; key < duration * RATE; key++) moments.add(Math.fround(key / RATE));
  if (!step)
    for (const time of tracks.flatMap(({ track }) => beforeJumps(track))) moments.add(Math.min(time, duration));
  const times = Float32Array.from(moments).sort();

  const interpolants = tracks.map(({ track }) => track.createInterpolant());
  const rest = restValue(object, name);
  const values = [...times].flatMap((time) => {
    const value = additive && name !== 'quaternion' ? rest.map(() => 0) : [...rest];
    tracks.forEach(({ element = 0 }, index) => {
      const result = interpolants[index].evaluate(time);
      for (let at = 0; at < result.length; at++) value[element + at] = result[at];
    });
    // An additive clip holds differences, and a model's holds poses.
    if (name === 'quaternion') {
      return additive ? object.quaternion.clone().multiply(new Quaternion().fromArray(value)).toArray() : value;
    }
    const whole = additive ? value.map((difference, at) => rest[at] + difference) : value;
    if (name !== 'rotation') return whole;
    return new Quaternion().setFromEuler(new Euler(whole[0], whole[1], whole[2], object.rotation.order)).toArray();
  });
  return { node, path: PATHS.get(name) as Path, interpolation: step ? 'step' : 'linear', times, values };
}
