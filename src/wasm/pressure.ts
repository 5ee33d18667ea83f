// A collector runs when JavaScript's memory grows, and a tree of 100 MB is a few small objects to it. So for each step
// by which the memory behind such objects grows, it is shown a buffer of that size. Nothing writes to the buffer, so it
// takes addresses and no pages.

/** What makes V8 collect, and more than an allocator would cut from pages that it has used before. */
const STEP_BYTES = 2 ** 26;

const pressure: { unfelt: number; ballast?: ArrayBuffer } = { unfelt: 0 };

/** Tells the collector of memory that it cannot see, and that collecting its owner would free. */
export function addPressure(bytes: number): void {
  pressure.unfelt += bytes;
  if (pressure.unfelt < STEP_BYTES) return;
  pressure.unfelt = 0;
  try {
    pressure.ballast = new ArrayBuffer(STEP_BYTES);
  } catch {
    // The engine collected before it gave up, which is all that was wanted.
  }
}

/** Takes back `addPressure`, so that a program that disposes of what it makes is not collected for it. */
export function removePressure(bytes: number): void {
  pressure.unfelt = Math.max(0, pressure.unfelt - bytes);
}
