import type { Untagged } from '../../types/tags.js';
import type { Four, Three } from '../../types/tuples.js';
import type { Vec3, Vec3Like, Vec4, Vec4Like } from '../../types/vectors.js';
import type { Numbers } from '../support/numbers.js';

/** `[x, y, z, 1]`: a point, which a `Mat4` translates. */
export function fromPoint<Space = Untagged, Kind extends 'point' = Untagged>(
  point: Vec3Like<Space, Kind>,
  out?: NoInfer<Vec4<Space, Kind>>,
): Vec4<NoInfer<Space>, NoInfer<Kind>>;
export function fromPoint(point: Numbers, out: Four = [0, 0, 0, 0]): Four {
  return extend(point, 1, out);
}

/** `[x, y, z, 0]`: a direction, which a `Mat4` does not translate. */
export function fromDirection<Space = Untagged, Kind extends 'direction' = Untagged>(
  direction: Vec3Like<Space, Kind>,
  out?: NoInfer<Vec4<Space, Kind>>,
): Vec4<NoInfer<Space>, NoInfer<Kind>>;
export function fromDirection(direction: Numbers, out: Four = [0, 0, 0, 0]): Four {
  return extend(direction, 0, out);
}

/** `[x/w, y/w, z/w]`: the point that `v` stands for. A `w` of zero follows IEEE 754. */
export function toPoint<Space = Untagged, Kind extends 'point' = Untagged>(
  v: Vec4Like<Space, Kind>,
  out?: NoInfer<Vec3<Space, Kind>>,
): Vec3<NoInfer<Space>, NoInfer<Kind>>;
export function toPoint(v: Numbers, out: Three = [0, 0, 0]): Three {
  const w = v[3];
  out[0] = v[0] / w;
  out[1] = v[1] / w;
  out[2] = v[2] / w;
  return out;
}

function extend(v: Numbers, w: number, out: Four): Four {
  out[0] = v[0];
  out[1] = v[1];
  out[2] = v[2];
  out[3] = w;
  return out;
}
