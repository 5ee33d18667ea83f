import { fastest, formatRatio, formatTime, printTable } from '../harness.js';
import { jobs } from './jobs.js';
import { FORMS } from './peers.js';

async function rowOf(key, runApart) {
  const { title, count } = jobs[key];
  const times = {};
  const peers = {};
  for (const form of FORMS) {
    const { peers: theirs, ...ours } = await runApart('measureJob', key, form);
    for (const name of Object.keys(ours)) times[name] = Math.min(times[name] ?? Infinity, ours[name]);
    for (const name of Object.keys(theirs)) peers[name] = Math.min(peers[name] ?? Infinity, theirs[name]);
  }
  const peer = fastest(peers, Object.keys(peers));
  const each = (time) => formatTime(time / count);
  return {
    Job: title,
    'In an arena': `${each(times.arena)}, ${formatRatio(peers[peer] / times.arena)}`,
    'Any array': `${each(times.any)}, ${formatRatio(peers[peer] / times.any)}`,
    'Fastest peer': `${each(peers[peer])} (${peer})`,
    'Plain loop': each(times.loop),
    'Plain copy': each(times.copy),
    'Arena ÷ copy': formatRatio(times.arena / times.copy),
  };
}

async function smallRowOf(key, runApart) {
  const times = await runApart('measureSmall', key);
  const sixteen = times.find(({ count }) => count === 16);
  const ahead = (name) => times[times.findLastIndex((time) => time[name] > time.single) + 1]?.count ?? 'over 64';
  return {
    Job: key,
    '16 single calls': formatTime(sixteen.single),
    '16 in an arena': `${formatTime(sixteen.arena)}, ${formatRatio(sixteen.single / sixteen.arena)}`,
    '16 in any array': `${formatTime(sixteen.any)}, ${formatRatio(sixteen.single / sixteen.any)}`,
    'An arena wins from': ahead('arena'),
    'Any array wins from': ahead('any'),
  };
}

/**
 * Prints both tables. `runApart(name, …args)` runs an export of measure.js in a process or page of its own.
 * `words` may name jobs, and one table, `large` or `small`.
 */
export async function printTables(where, runApart, words) {
  const unknown = words.find((word) => !Object.hasOwn(jobs, word) && word !== 'large' && word !== 'small');
  if (unknown) throw new Error(`There is no job named ${unknown}. The jobs are ${Object.keys(jobs).join(', ')}.`);
  const named = words.filter((word) => Object.hasOwn(jobs, word));
  const keys = named.length > 0 ? named : Object.keys(jobs);
  const rows = [];
  for (const key of words.includes('small') ? [] : keys) rows.push(await rowOf(key, runApart));
  if (rows.length > 0) printTable(`Batches in ${where}: time an element, and speed over the fastest peer`, rows);
  const smallRows = [];
  for (const key of words.includes('large') ? [] : keys)
    if (jobs[key].small) smallRows.push(await smallRowOf(key, runApart));
  if (smallRows.length > 0)
    printTable(`Small batches in ${where}: time a call, and speed over single calls`, smallRows);
}
