import type { Model, ModelInstance } from '../../animation/index.js';
import { origins } from '../../gltf/origins.js';
import { vec3 } from '../../math/index.js';
import type { Box } from '../../types/index.js';
import { counted, short } from '../format.js';
import type { Measures } from './measure.js';
import type { PoseOptions } from './options.js';

const MOST_NAMED = 4;

type Row = [label: string, text: string];

export function describeClip({ clips }: Model, index: number | null, { time, loop }: PoseOptions): Row {
  if (index === null) return ['Clip', 'none, so it is at rest'];
  const { name, duration } = clips[index];
  const outside = loop ? ', looped' : `, so held at its ${time < 0 ? 'start' : 'end'}`;
  const note = time < 0 || Math.fround(time) > duration ? outside : '';
  return ['Clip', `${name || `number ${index}`} at ${short(time)} s of ${short(duration)} s${note}`];
}

export function describeMeasures(measures: Measures, hidden: number): Row[] {
  const { vertices, triangles, joints, bounds, area } = measures;
  const counts = [counted(vertices, 'vertex', 'vertices'), counted(triangles, 'triangle'), counted(joints, 'joint')];
  if (hidden > 0) counts.push(`${counted(hidden, 'mesh', 'meshes')} hidden`);
  return [
    ['Size', counts.join(', ')],
    ['Bounds', describeBox(bounds)],
    ['Area', short(area)],
    ['Volume', describeVolume(measures)],
  ];
}

/** Why a pose has no bounds. */
export function explainNothingDrawn({ model, meshes }: ModelInstance): string {
  const ofFile = origins.get(model.materials)?.emptiness;
  if (ofFile) return ofFile;
  if (model.meshes.length === 0) return 'the file has no mesh; --image and --sheet draw its bones';
  if (meshes.length === 0) return 'the nodes that have meshes draw no copy of them';
  if (meshes.every(({ shown }) => shown)) return '--hide leaves out every mesh';
  const others = meshes.some(({ shown }) => shown) ? ' that --hide leaves' : '';
  return `KHR_node_visibility hides every mesh${others} at this time; another --clip or --time may show one`;
}

/** Every corner is rounded to the same place, five digits into the box's size, so that noise shows as 0. */
export function describeBox(box: Box | null): string {
  if (!box) return 'none: nothing is drawn';
  const step = 10 ** (Math.floor(Math.log10(vec3.distance(box.min, box.max) || vec3.length(box.min) || 1)) - 4);
  const corner = (point: number[]) => point.map((value) => Number((Math.round(value / step) * step).toPrecision(14)));
  return `(${corner(box.min).join(', ')}) to (${corner(box.max).join(', ')})`;
}

function describeVolume({ volume, closed, open }: Measures): string {
  if (closed) return `${short(volume)}${volume < 0 ? ' (negative: the triangles face inward)' : ''}`;
  const names = [...new Set(open.filter(Boolean))];
  const more = names.length > MOST_NAMED ? ` and ${names.length - MOST_NAMED} more` : '';
  const which = names.length > 0 ? ` (${names.slice(0, MOST_NAMED).join(', ')}${more})` : '';
  return `${short(volume)}, which means nothing: the mesh is open${which}`;
}
