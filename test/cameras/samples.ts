import fc from 'fast-check';
import { cameras, mat4, vec3 } from 'trihedron';
import { between, heading, vector } from '../geometry/samples.js';

export const clipSpaces = ['webgl', 'opengl', 'webgpu', 'direct3d', 'metal', 'vulkan'];

export const clip = fc.record({
  clipSpace: fc.constantFrom(...clipSpaces),
  reversedZ: fc.boolean(),
  handedness: fc.constantFrom('right', 'left'),
});

export const forwardOf = ({ handedness }) => (handedness === 'left' ? 1 : -1);

const sides = fc
  .tuple(between(-2, 0.5), between(0.6, 2), between(-2, 0.5), between(0.6, 2))
  .map(([left, right, bottom, top]) => ({ left, right, bottom, top }));

/**
 * Each kind gives its lens, and its picture's sides at a distance of 1, derived without it. An orthographic lens has
 * the same sides at every distance.
 */
const kinds = {
  perspective: ({ right, top }, rest) => ({
    lens: cameras.perspective({ fovY: 2 * Math.atan(top), aspect: right / top, ...rest }),
    sides: { left: -right, right, bottom: -top, top },
  }),
  offCenter: (sides, rest) => ({
    lens: cameras.offCenter({
      ...Object.fromEntries(Object.entries(sides).map(([name, at]) => [name, at * rest.near])),
      ...rest,
    }),
    sides,
  }),
  intrinsics(sides, rest) {
    const [fx, fy] = [640 / (sides.right - sides.left), 480 / (sides.top - sides.bottom)];
    const image = { fx, fy, cx: -sides.left * fx, cy: sides.top * fy, width: 640, height: 480 };
    return { lens: cameras.fromIntrinsics({ ...image, ...rest }), sides };
  },
  orthographic: (sides, rest) => ({ lens: cameras.orthographic({ ...sides, ...rest }), sides }),
};

/** A lens of any kind and convention. `eyePoint(u, v, distance)` is what it shows at that share of its picture. */
export const anyLens = fc
  .tuple(fc.constantFrom(...Object.keys(kinds)), sides, clip, between(0.05, 2), between(20, 500), fc.boolean())
  .map(([kind, wanted, options, start, end, extreme]) => {
    const flat = kind === 'orthographic';
    const near = flat && extreme ? -start : start;
    const far = !flat && extreme ? Infinity : end;
    const { lens, sides } = kinds[kind](wanted, { near, far, ...options });
    const eyePoint = (u, v, distance) => [
      (sides.left + u * (sides.right - sides.left)) * (flat ? 1 : distance),
      (sides.top + v * (sides.bottom - sides.top)) * (flat ? 1 : distance),
      distance * forwardOf(options),
    ];
    // Depth is linear in distance without perspective, and in its reciprocal with it.
    const measure = (distance) => (flat ? distance : 1 / distance);
    const share = (distance) => (measure(distance) - measure(near)) / (measure(far) - measure(near));
    const depthAt = (distance) => (options.reversedZ ? 1 - share(distance) : share(distance));
    return { kind, flat, lens, options, near, far, eyePoint, depthAt };
  });

/** `anyLens`, placed in the world within `reach` of the origin. `worldPoint` is its `eyePoint` there. */
export const anyCamera = (reach = 10) =>
  fc.tuple(anyLens, vector(reach), heading).map(([sample, eye, way]) => {
    const view = cameras.lookAt({ eye, target: vec3.add(eye, way), ...sample.options });
    const eyeToWorld = mat4.invertRigid(view);
    return {
      ...sample,
      view,
      eyeToWorld,
      toClip: mat4.multiply(sample.lens, view),
      viewport: { x: 10, y: 20, width: 800, height: 600, ...sample.options },
      worldPoint: (u, v, distance) => mat4.transformPoint(eyeToWorld, sample.eyePoint(u, v, distance)),
    };
  });

/** A place in the picture, and a distance between every lens's near and far planes. */
export const spot = fc.tuple(between(0.01, 0.99), between(0.01, 0.99), between(2.5, 19));

export const pixelOf = (u, v) => [10 + 800 * u, 20 + 600 * v];
