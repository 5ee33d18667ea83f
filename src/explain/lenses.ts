import type { Camera } from './camera.js';
import type { Lens } from './explanation.js';

/** Each clip space with its lowest depth. Vulkan's y points down. */
const CLIP_SPACES: readonly (readonly [Lens['clipSpace'], number])[] = [
  ['webgl', -1],
  ['opengl', -1],
  ['webgpu', 0],
  ['direct3d', 0],
  ['metal', 0],
  ['vulkan', 0],
];

/** Some engines stop an infinite lens's depth just short of the limit, to keep the sky from being clipped. */
const INFINITE_MARGIN = 1e-5;

/** The options that give the lens of `camera`, in each clip space where its near and far planes make sense. */
export function perspectiveLenses(camera: Camera, isYDown: boolean): Lens[] {
  const { focal, shift, depthLimit, depthLimitError, depthSlope } = camera;
  return CLIP_SPACES.flatMap(([clipSpace, lowest]): Lens[] => {
    const flips = clipSpace === 'vulkan';
    // With a view in the product, y down in a world of one hand is the same as y up in a world of the other.
    if (camera.isBare && flips !== isYDown) return [];
    const reversedZ = depthSlope > 0;
    const [nearDepth, farDepth] = reversedZ ? [1, lowest] : [lowest, 1];
    const near = depthSlope / (nearDepth - depthLimit);
    const farGap = (farDepth - depthLimit) * Math.sign(depthSlope);
    if (!(near > 0 && near < Infinity && farGap >= -depthLimitError - INFINITE_MARGIN)) return [];
    const far = farGap <= depthLimitError ? Infinity : Math.abs(depthSlope) / farGap;
    if (!(far > near)) return [];

    const handedness = camera.isRightHanded === flips ? 'left' : 'right';
    const common = { near, far, clipSpace, reversedZ, handedness } as const;
    if (shift[0] === 0 && shift[1] === 0) {
      const fovY = 2 * Math.atan2(1, focal[1]);
      return fovY < Math.PI ? [{ type: 'perspective', fovY, aspect: focal[1] / focal[0], ...common }] : [];
    }
    const sides = sidesOf(focal[0] / near, shift[0], focal[1] / near, flips ? -shift[1] : shift[1]);
    return hasArea(sides) ? [{ type: 'offCenter', ...sides, ...common }] : [];
  });
}

/**
 * The options that give `m` as an orthographic lens. Any scale and move along the axes is one, so this answers only
 * where that is likely: where depth is flipped or shrunk, and not by a plain even scale.
 */
export function orthographicLenses(m: ArrayLike<number>): Lens[] {
  const isAlongAxes = [1, 2, 4, 6, 8, 9].every((cell) => m[cell] === 0);
  const isEvenScale = m[0] === m[5] && m[5] === m[10];
  const isPlainMirror = m[0] === 1 && Math.abs(m[5]) === 1 && m[10] === -1 && m[14] === 0;
  if (!isAlongAxes || isEvenScale || isPlainMirror || !(m[0] > 0 && m[10] < 1)) return [];

  return CLIP_SPACES.flatMap(([clipSpace, lowest]): Lens[] => {
    const flip = clipSpace === 'vulkan' ? -1 : 1;
    if (flip < 0 && m[5] > 0) return [];
    // Reversed depth in one hand is plain depth in the other. Choose the one that has more before the eye than behind.
    const [first, last] = [lowest, 1].map((depth) => (depth - m[14]) / Math.abs(m[10]) + 0);
    const reversedZ = first + last < 0 && last <= 1e-6 * -first;
    const [near, far] = reversedZ ? [0 - last, 0 - first] : [first, last];
    const handedness = m[10] < 0 === reversedZ ? 'left' : 'right';
    const sides = sidesOf(m[0], m[12], flip * m[5], flip * m[13]);
    if (!(hasArea(sides) && far > near)) return [];
    return [{ type: 'orthographic', ...sides, near, far, clipSpace, reversedZ, handedness }];
  });
}

/** False where a shift so dwarfs the scale that two sides are one number. */
function hasArea({ left, right, bottom, top }: ReturnType<typeof sidesOf>): boolean {
  return left !== right && bottom !== top;
}

/** Where `scale·x + shift` is −1 and 1, across and up. */
function sidesOf(scaleX: number, shiftX: number, scaleY: number, shiftY: number) {
  const side = (edge: number, scale: number, shift: number): number => (edge - shift) / scale + 0;
  return {
    left: side(-1, scaleX, shiftX),
    right: side(1, scaleX, shiftX),
    bottom: side(-1, scaleY, shiftY),
    top: side(1, scaleY, shiftY),
  };
}
