import { execFileSync } from 'node:child_process';
import path from 'node:path';

/** What server.js makes, what it does with each, and the megabytes that a round would leak if nothing were freed. */
export const habits = [
  ['trees', 'dispose', 3.6],
  ['trees', 'forget', 3.6],
  ['models', 'dispose', 7.2],
  ['models', 'forget', 7.2],
  ['crowds', 'dispose', 18],
  ['pools', 'dispose', 24],
  ['pools', 'forget', 24],
];

/** Runs a server until it has made `megabytes` of things. Gives its rounds, and its peak megabytes in each third. */
export function serve([kind, habit, each], megabytes) {
  const rounds = Math.ceil(megabytes / each);
  const printed = execFileSync(process.execPath, [path.join(import.meta.dirname, 'server.js'), kind, habit, rounds]);
  return { rounds, peaks: JSON.parse(printed).map((bytes) => Math.round(bytes / 1e6)) };
}
