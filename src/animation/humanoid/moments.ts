import { areSameTimes } from '../clips/time.js';
import type { ModelClip } from '../model/model-types.js';
import { changes } from './clues.js';

/** Seconds. Between keys that are farther apart, a chain of joints no longer moves as if in straight lines. */
const LONGEST_GAP = 1 / 29;
/** How many moments may be added to a clip, however long it says that it is. */
const MOST_ADDED = 50_000;

/** The times that tell all of a clip's motion: its ends, every key, the eve of each step, and more in wide gaps. */
export function momentsOf({ channels, duration }: ModelClip): Float32Array {
  const keys = new Set([0, Math.fround(duration)]);
  let gap = LONGEST_GAP;
  let known: Float32Array = new Float32Array();
  for (const channel of channels) {
    const { path, times, interpolation } = channel;
    if (path === 'weights') continue;
    if (interpolation === 'cubic') gap = LONGEST_GAP / 2;
    // Most channels share their times.
    if (interpolation !== 'step' && areSameTimes(times, known)) continue;
    if (interpolation !== 'cubic' && !changes(channel)) continue;
    known = times;
    for (let key = 0; key < times.length; key++) {
      if (times[key] > 0) keys.add(times[key]);
      const isStep = key > 0 && (interpolation === 'step' || times[key] === times[key - 1]);
      if (isStep && times[key] > 0) keys.add(Math.fround(Math.max(0, times[key] - Math.max(1e-4, times[key] * 1e-6))));
    }
  }
  gap = Math.max(gap, duration / MOST_ADDED);

  const moments = [0];
  for (const time of Float32Array.from(keys).sort().subarray(1)) {
    const last = moments[moments.length - 1];
    const parts = Math.ceil((time - last) / gap);
    for (let part = 1; part <= parts; part++) {
      const moment = part === parts ? time : Math.fround(last + ((time - last) * part) / parts);
      if (moment > moments[moments.length - 1]) moments.push(moment);
    }
  }
  return Float32Array.from(moments);
}
