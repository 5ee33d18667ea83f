// Where a drag or an arrow key takes a point of the scene.
import { cameras, mat4, type Plane, ray3, type Vec3, vec3 } from 'trihedron';
import { tidy } from '../ui/format.js';
import { type Camera, type Size, worldToClip } from './camera.js';

export interface Manner {
  /** The normal of the plane in which it slides. Without one it slides across the view. */
  readonly normal?: Vec3;
  /** For a point whose numbers are on show. A drag ends on round ones, and a key changes just one. */
  readonly snaps?: boolean;
  /** A drag that runs nearly level, or nearly upright, changes just one number. */
  readonly keepsToAxes?: boolean;
}

export interface Slide {
  /** After a drag of so many pixels, or `null` if that points past the plane's horizon. */
  dragged(right: number, down: number): Vec3 | null;
  /** After so many presses of an arrow key. */
  stepped(right: number, down: number): Vec3 | null;
}

const pixelsPerKey = 12;
/** Twentieths keep the numbers short, and let special cases be hit exactly. A close view takes a finer one. */
const grains = [0.05, 0.01, 0.001];

/** `from` is measured from `base`, and so are the results. Gives `null` for a point behind the eye. */
export function slideFrom(from: Vec3, base: Vec3, camera: Camera, size: Size, manner: Manner): Slide | null {
  const toClip = mat4.chain(mat4.translation(base), worldToClip(camera));
  const pixel = cameras.project(from, toClip, size);
  if (!pixel) return null;
  const facing = vec3.load(mat4.row(camera.view, 2));

  const inPlane = (normal: Vec3, right: number, down: number): Vec3 | null => {
    const plane: Plane = [normal[0], normal[1], normal[2], -vec3.dot(normal, from)];
    const ray = cameras.pickRay([pixel[0] + right, pixel[1] + down], toClip, size);
    const distance = ray3.intersectPlane(ray, plane);
    return distance === null ? null : ray3.at(ray, distance);
  };
  const pixelLength = vec3.distance(from, inPlane(facing, 1, 0) ?? from);
  const grain = grains.find((each) => each <= 2 * pixelsPerKey * pixelLength) ?? grains[grains.length - 1];
  const rounded = (value: number): number => Math.round(value / grain) * grain;

  // Of the axes that it is free to follow, the most level in the picture, and the most upright of the others.
  const free = [0, 1, 2].filter((axis) => !manner.normal?.[axis]);
  const [rightward, upward] = [0, 1].map((row) => mat4.row(camera.view, row));
  const most = (axes: number[], way: number[]): number =>
    axes.toSorted((a, b) => Math.abs(way[b]) - Math.abs(way[a]))[0];
  const level = most(free, rightward);
  const upright = most(
    free.filter((axis) => axis !== level),
    upward,
  );
  const alongAxes = (right: number, up: number): Vec3 => {
    const to = vec3.clone(from);
    if (right !== 0) to[level] = tidy(to[level] + (rightward[level] < 0 ? -right : right));
    if (up !== 0) to[upright] = tidy(to[upright] + (upward[upright] < 0 ? -up : up));
    return to;
  };

  return {
    dragged(right, down) {
      const to = manner.keepsToAxes
        ? alongAxes(beyond(right, down) * pixelLength, -beyond(down, right) * pixelLength)
        : inPlane(manner.normal ?? facing, right, down);
      if (!to || !manner.snaps) return to;
      // A number that the drag has hardly touched keeps its digits.
      return vec3.load(
        to.map((value, axis) => (rounded(value - from[axis]) === 0 ? from[axis] : tidy(rounded(value)))),
      );
    },
    stepped(right, down) {
      // However close the view, a key must outdo the rounding of whatever the point drives.
      const length = Math.max(pixelsPerKey * pixelLength, manner.snaps ? grain : grains[0]);
      if (manner.snaps) return alongAxes(rounded(right * length), rounded(-down * length));
      return inPlane(manner.normal ?? facing, (right * length) / pixelLength, (down * length) / pixelLength);
    },
  };
}

/** What is left of `travel` after the wobble that a hand makes while it goes `across`. */
function beyond(travel: number, across: number): number {
  return Math.sign(travel) * Math.max(0, Math.abs(travel) - Math.abs(across) / 4);
}
