import { commandError } from '../terminal.js';

const MOST_FRAMES = 1_000_000;

export function parseFrames(text: string): number {
  const frames = Number(text.normalize('NFKC').replace(/[,_](?=\d{3}\b)/g, ''));
  // "1.000" is one frame or a thousand.
  if (Number.isInteger(frames) && frames >= 1 && frames <= MOST_FRAMES && !/\.\d{3}\b/.test(text)) return frames;
  throw commandError('out-of-range', `--frames is '${text}', but must be a whole number from 1 to ${MOST_FRAMES}.`);
}

/** Evenly spaced moments of a clip, its two ends among them. */
export function frameTimes(duration: number, frames: number): number[] {
  return Array.from({ length: frames }, (_, frame) => (frame === 0 ? 0 : (frame / (frames - 1)) * duration));
}
