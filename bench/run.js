// Usage: npm run bench [-- part…]. A part is a folder here with a main.js.
import { spawnSync } from 'node:child_process';
import { existsSync, readdirSync } from 'node:fs';
import { availableParallelism, cpus } from 'node:os';
import path from 'node:path';

const mainOf = (part) => path.join(import.meta.dirname, part, 'main.js');
const known = readdirSync(import.meta.dirname).filter((part) => existsSync(mainOf(part)));
const requested = process.argv.slice(2);
const unknown = requested.find((part) => !known.includes(part));
if (unknown) {
  console.error(`There is no benchmark named ${unknown}. The parts are ${known.join(', ')}.`);
  process.exit(1);
}

console.log(`${cpus()[0].model}, ${availableParallelism()} cores, Node ${process.version}`);
for (const part of requested.length > 0 ? requested : known) {
  // A process each, so that no part inherits what the compiler learned from another.
  const { status } = spawnSync(process.execPath, ['--expose-gc', mainOf(part)], { stdio: 'inherit' });
  if (status !== 0) process.exitCode = 1;
}
