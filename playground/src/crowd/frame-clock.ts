import type { Fact } from '../ui/facts.js';
import type { CrowdTimes } from './crowd-renderer.js';

export interface FrameTimes extends CrowdTimes {
  readonly pose: number;
  /** Since the frame before, or `null` for a frame that follows none. */
  readonly interval: number | null;
}

const millisecondsPerReport = 500;

/** Averages frames over half a second, since a browser's clock is coarser than one frame's work. */
export class FrameClock {
  #frames: FrameTimes[] = [];
  #reported = Number.NEGATIVE_INFINITY;

  /** Gives the averages when they are due, and at once for a single frame. */
  add(frame: FrameTimes): Fact[] | null {
    this.#frames.push(frame);
    if (frame.interval !== null && performance.now() - this.#reported < millisecondsPerReport) return null;
    const frames = frame.interval === null ? [frame] : this.#frames;
    this.#frames = [];
    this.#reported = performance.now();
    const mean = (part: keyof FrameTimes): number =>
      frames.reduce((sum, times) => sum + (times[part] ?? 0), 0) / frames.length;
    const milliseconds = (value: number): string => `${value.toFixed(2)} ms`;
    const rate = `${mean('interval').toFixed(1)} ms, ${Math.round(1000 / mean('interval'))} a second`;
    return [
      ['Posing', milliseconds(mean('pose'))],
      ['Skinning', milliseconds(mean('skin'))],
      ['Sending to the GPU', milliseconds(mean('draw'))],
      ['Work in a frame', milliseconds(mean('pose') + mean('skin') + mean('draw')), true],
      ['Frame to frame', frame.interval === null ? 'paused' : rate],
    ];
  }
}
