/** Half the gap between two floats, as a share of their size, and a little more. */
const FLOAT_ROUNDING = 6e-8;

/** The moment of a clip that a time stands for: clamped to the clip, or wrapped to it if it loops. */
export function timeInClip(time: number, duration: number, loop: boolean | undefined): number {
  if (!loop || duration === 0) return Math.min(Math.max(time, 0), duration);
  const loops = Math.floor(time / duration);
  // `%` is slow. A float times so few loops is exact, and then a subtraction wraps to the same bits.
  const isExact = Math.fround(duration) === duration && Math.abs(loops) < 2 ** 29;
  const rest = isExact ? time - loops * duration : time % duration;
  const wrapped = rest < 0 ? rest + duration : rest;
  // A duration is a float, so that 0.1 falls short of a loop of 0.1 seconds, and 0.2 twice as short of two.
  return duration - wrapped <= Math.min(Math.abs(time) * FLOAT_ROUNDING, duration / 1024) ? 0 : wrapped;
}

export function areSameTimes(a: Float32Array, b: Float32Array): boolean {
  if (a === b) return true;
  for (let at = 0; at < a.length; at++) if (a[at] !== b[at]) return false;
  return a.length === b.length;
}
