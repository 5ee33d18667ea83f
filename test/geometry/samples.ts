import fc from 'fast-check';
import { mat4, quat, vec3 } from 'trihedron';

/** Spread evenly, and with every digit in use. `fc.double` would crowd round zero. */
export const between = (low, high) =>
  fc.noBias(fc.integer({ min: 0, max: 999_983 })).map((step) => low + ((high - low) * step) / 999_983);

export const vector = (size = 10) => fc.tuple(between(-size, size), between(-size, size), between(-size, size));
export const heading = vector(1).filter((v) => vec3.length(v) > 0.1);
export const rotation = fc.tuple(heading, between(0, 6)).map(([axis, angle]) => quat.fromAxisAngle(axis, angle));

/** The size of a unit, over the whole range that the library promises. */
export const unit = fc.integer({ min: -28, max: 28 }).map((power) => 10 ** power);

const stretch = fc.tuple(between(0.2, 5), fc.boolean()).map(([size, mirrored]) => (mirrored ? -size : size));

/** Any affine matrix that has an inverse: turned, unevenly scaled, sheared and perhaps mirrored. */
export const affine = fc
  .record({ translation: vector(), rotation, scale: fc.tuple(stretch, stretch, stretch), shear: vector(2) })
  .map((parts) => mat4.compose(parts));

export const scaled = (v, factor) => v.map((x) => x * factor);

export const holds = (...parts) => fc.assert(fc.property(...parts), { numRuns: 300 });
