import { copy, determinant, identity } from '../math/mat4/index.js';
import type { Mat4, Mat4Like, Quat, QuatLike, Untagged, Vec3, Vec3Like } from '../types/index.js';
import type { Four, Sixteen, Three } from '../types/tuples.js';
import { type Convention, type Frame, framesOf } from './axes.js';

/**
 * Carries values from one convention to another. `From` and `To` tag the two worlds. A model's or a camera's own
 * space changes too, so that side of a result is untagged. `out` may be the input.
 */
export interface Converter<From = Untagged, To = Untagged> {
  /** `B`, the change of axes and unit. It moves points, so it serves `transformPoints` for a whole mesh. */
  readonly basis: Mat4<From, To>;
  /** True when the two worlds differ in hand, so that converted triangles need their winding turned. */
  readonly mirrors: boolean;
  /** `B·p`, in the new unit. It serves for offsets and velocities too. */
  point<Kind extends 'point' | 'direction' = Untagged>(
    point: Vec3Like<From, Kind>,
    out?: NoInfer<Vec3<To, Kind>>,
  ): Vec3<To, NoInfer<Kind>>;
  /** The same heading in the new axes. It keeps its length, whatever the units. */
  direction<Kind extends 'direction' = Untagged>(
    direction: Vec3Like<From, Kind>,
    out?: NoInfer<Vec3<To, Kind>>,
  ): Vec3<To, NoInfer<Kind>>;
  /** The normal of the converted surface, on the same side of it. It keeps its length. */
  normal<Kind extends 'normal' = Untagged>(
    normal: Vec3Like<From, Kind>,
    out?: NoInfer<Vec3<To, Kind>>,
  ): Vec3<To, NoInfer<Kind>>;
  /** The rotation that turns converted vectors as `q` turns the originals. Not for a camera's: use `camera`. */
  rotation(q: QuatLike<Untagged, From>, out?: Quat<Untagged, To>): Quat<Untagged, To>;
  /** `B·m·B⁻¹`: the matrix that moves converted points as `m` moves the originals. */
  matrix(m: Mat4Like<Untagged, From>, out?: Mat4<Untagged, To>): Mat4<Untagged, To>;
  /**
   * A camera's world matrix, with the camera's own axes turned too, so that it sees the same picture of the converted
   * scene. It gains no scale from the units. It mirrors where a side pairs a world and a camera of opposite hands.
   */
  camera(cameraToWorld: Mat4Like<Untagged, From>, out?: Mat4<Untagged, To>): Mat4<Untagged, To>;
  /** A view matrix, world to camera: the inverse of what `camera` gives for the inverse. */
  view(worldToCamera: Mat4Like<From, Untagged>, out?: Mat4<To, Untagged>): Mat4<To, Untagged>;
}

/** New coordinate `i` is `signs[i]` times old coordinate `sources[i]`. Unlike a matrix product, that is exact. */
interface Shuffle {
  sources: Four;
  signs: Four;
}

const scratch = /* @__PURE__ */ identity();

/**
 * The converter that keeps a model's forward, up and right, and its size in metres. Names may be in any letter case;
 * an unknown one throws a `RangeError` that lists the known ones.
 *
 * Unreal has two names: `'unreal'` faces a model along +X, as actors do, and `'unreal-import'` along +Y, where
 * Unreal's importers leave it. To place things in an imported scene, use the second.
 */
export function between<From = Untagged, To = Untagged>(from: Convention, to: Convention): Converter<From, To>;
export function between(from: Convention, to: Convention): Converter {
  const [fromWorld, fromCamera, fromMeters] = framesOf(from, 'conventions.between: from');
  const [toWorld, toCamera, toMeters] = framesOf(to, 'conventions.between: to');
  const world = shuffleBetween(fromWorld, toWorld);
  const eye = shuffleBetween(fromCamera, toCamera);
  const unit = fromMeters / toMeters;

  const basis = identity();
  for (let column = 0; column < 3; column++) {
    for (let row = 0; row < 3; row++) {
      basis[4 * column + row] = world.sources[row] === column ? world.signs[row] * unit : 0;
    }
  }
  const mirrors = determinant(basis) < 0;
  const turn = (v: ArrayLike<number>, out: Three = [0, 0, 0]): Three => shuffleVector(world, 1, v, out);

  return {
    basis,
    mirrors,
    point: (point: ArrayLike<number>, out: Three = [0, 0, 0]) => shuffleVector(world, unit, point, out),
    direction: turn,
    normal: turn,
    rotation(q, out = [0, 0, 0, 1]) {
      out[3] = q[3];
      // A mirror reverses the sense of a turn about the mirrored axis.
      return shuffleVector(world, mirrors ? -1 : 1, q, out);
    },
    matrix: (m, out = identity()) => shuffleMatrix(world, world, unit, m, out),
    camera: (m, out = identity()) => shuffleMatrix(world, eye, unit, m, out),
    view: (m, out = identity()) => shuffleMatrix(eye, world, unit, m, out),
  };
}

function shuffleBetween(from: Frame, to: Frame): Shuffle {
  const shuffle: Shuffle = { sources: [0, 1, 2, 3], signs: [1, 1, 1, 1] };
  to.forEach(([sign, letter], role) => {
    const index = 'xyz'.indexOf(letter);
    shuffle.sources[index] = 'xyz'.indexOf(from[role][1]);
    shuffle.signs[index] = sign === from[role][0] ? 1 : -1;
  });
  return shuffle;
}

// Adding zero turns −0 into 0, which is what a printed or compared result should hold.
function shuffleVector<Out extends number[]>(shuffle: Shuffle, factor: number, v: ArrayLike<number>, out: Out): Out {
  const { sources, signs } = shuffle;
  const x = v[sources[0]];
  const y = v[sources[1]];
  const z = v[sources[2]];
  out[0] = signs[0] * factor * x + 0;
  out[1] = signs[1] * factor * y + 0;
  out[2] = signs[2] * factor * z + 0;
  return out;
}

function shuffleMatrix(rows: Shuffle, columns: Shuffle, unit: number, m: ArrayLike<number>, out: Sixteen): Sixteen {
  for (let column = 0; column < 4; column++) {
    for (let row = 0; row < 4; row++) {
      const cell = m[4 * columns.sources[column] + rows.sources[row]];
      scratch[4 * column + row] = rows.signs[row] * columns.signs[column] * cell + 0;
    }
  }
  for (let axis = 0; axis < 3; axis++) {
    scratch[12 + axis] *= unit;
    scratch[4 * axis + 3] /= unit;
  }
  return copy(scratch, out);
}
