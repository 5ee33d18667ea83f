const BAR_WIDTH = 30;
/** In milliseconds: how long work may take without a bar, and how often a terminal and a log get a new one. */
const PATIENCE = 500;
const TERMINAL_PERIOD = 100;
const LOG_PERIOD = 2000;

/** Runs work that reports how much of it is done. If that is slow, it shows a bar on standard error until the end. */
export async function withProgress<Result>(
  label: string,
  work: (report: (done: number, total: number) => void) => Result | Promise<Result>,
  output: Pick<NodeJS.WriteStream, 'isTTY' | 'write'> = process.stderr,
): Promise<Result> {
  let due = performance.now() + PATIENCE;
  let shown = '';
  try {
    return await work((done, total) => {
      if (performance.now() < due || done >= total) return;
      const filled = Math.floor((BAR_WIDTH * done) / total);
      shown = `${label} [${'#'.repeat(filled).padEnd(BAR_WIDTH, '-')}] ${Math.floor((100 * done) / total)}%`;
      output.write(output.isTTY ? `\r${shown}` : `${shown}\n`);
      due = performance.now() + (output.isTTY ? TERMINAL_PERIOD : LOG_PERIOD);
    });
  } finally {
    if (output.isTTY && shown) output.write(`\r${' '.repeat(shown.length)}\r`);
  }
}
