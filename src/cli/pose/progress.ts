const BAR_WIDTH = 30;
/** In milliseconds: how long work may take without a bar, and how often a terminal and a log get a new one. */
const PATIENCE = 500;
const TERMINAL_PERIOD = 100;
const LOG_PERIOD = 2000;

/** Runs `step` for each number below `count`. If that is slow, it shows a bar on standard error until it is done. */
export function withProgress(
  label: string,
  count: number,
  step: (index: number) => void,
  output: Pick<NodeJS.WriteStream, 'isTTY' | 'write'> = process.stderr,
): void {
  let due = performance.now() + PATIENCE;
  let shown = '';
  try {
    for (let index = 0; index < count; index++) {
      if (performance.now() >= due) {
        const filled = Math.floor((BAR_WIDTH * index) / count);
        shown = `${label} [${'#'.repeat(filled).padEnd(BAR_WIDTH, '-')}] ${Math.floor((100 * index) / count)}%`;
        output.write(output.isTTY ? `\r${shown}` : `${shown}\n`);
        due = performance.now() + (output.isTTY ? TERMINAL_PERIOD : LOG_PERIOD);
      }
      step(index);
    }
  } finally {
    if (output.isTTY && shown) output.write(`\r${' '.repeat(shown.length)}\r`);
  }
}
