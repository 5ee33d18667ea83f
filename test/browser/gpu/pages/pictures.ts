import { cameras } from 'trihedron';

/** A copy of what a canvas shows. Take it in the task that drew it. */
export function snapshot(canvas) {
  const copy = Object.assign(document.createElement('canvas'), { width: canvas.width, height: canvas.height });
  const context = copy.getContext('2d');
  context.drawImage(canvas, 0, 0);
  return { pixels: context.getImageData(0, 0, copy.width, copy.height).data, dataUrl: copy.toDataURL() };
}

/** Casts a ray through the middle of each pixel, and counts those that hit and those that `judge` finds wrong. */
export function compareWithRays(pixels, size, worldToClip, cast, judge) {
  const viewport = { width: size, height: size, clipSpace: 'webgpu' };
  const counts = { hits: 0, wrong: 0 };
  for (let at = 0; at < size * size; at++) {
    const hit = cast(cameras.pickRay([(at % size) + 0.5, Math.floor(at / size) + 0.5], worldToClip, viewport));
    if (hit) counts.hits++;
    if (!judge(hit, pixels.subarray(4 * at, 4 * at + 4))) counts.wrong++;
  }
  return counts;
}
