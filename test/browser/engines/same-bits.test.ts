import { execFileSync } from 'node:child_process';
import { mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import path from 'node:path';
import { afterAll, beforeAll, expect, test } from 'vitest';
import { bundle, openModule } from '../../../scripts/chromium.js';
import { runInFirefox } from '../../../scripts/firefox.js';

const TICKS = 1200;
/** ECMA-262 lets an engine approximate these. */
const CHOSEN =
  'acos acosh asin asinh atan atanh atan2 cbrt cos cosh exp expm1 hypot log log1p log2 log10 pow random sin sinh tan tanh';

const source = path.join(import.meta.dirname, 'run.ts');
const folder = mkdtempSync(path.join(tmpdir(), 'trihedron-engines-'));
let expected = null;

/** Plays in a program that runs a module, after `prelude` has run. */
function playIn(program, flags, prelude = '', ticks = TICKS) {
  const main = path.join(folder, 'main.mjs');
  writeFileSync(path.join(folder, 'prelude.mjs'), prelude);
  writeFileSync(
    main,
    `import './prelude.mjs';
    import { play } from './run.mjs';
    (globalThis.print ?? console.log)(JSON.stringify(play(${ticks})));`,
  );
  return JSON.parse(execFileSync(program, [...flags, main], { encoding: 'utf8', timeout: 110_000 }));
}

beforeAll(async () => {
  writeFileSync(path.join(folder, 'run.mjs'), await bundle(source));
  expected = playIn(process.execPath, []);
});

afterAll(() => rmSync(folder, { recursive: true }));

test('the run is long, and is on the WebAssembly kernels', () => {
  expect(expected.backends).toEqual(['simd', 'simd']);
  for (const part of Object.values(expected.parts)) expect(Number(part.split(' of ')[1])).toBeGreaterThan(100_000);
});

test('it calls no function whose result an engine may choose', () => {
  const prelude = `for (const name of '${CHOSEN}'.split(' ')) Math[name] = () => { throw new Error('Math.' + name); };`;
  expect(playIn(process.execPath, [], prelude)).toEqual(expected);
});

test('Chromium gives the bits that Node gives', async () => {
  const page = await openModule(source);
  try {
    expect(await page.call('play', TICKS)).toEqual(expected);
  } finally {
    await page.close();
  }
});

test('Firefox gives the bits that Node gives', async () => {
  expect(await runInFirefox(source, 'play', { args: [TICKS] })).toEqual(expected);
});

test('JavaScriptCore gives the bits that Node gives', () => {
  expect(playIn(process.env.JSC ?? 'jsc', ['-m'])).toEqual(expected);
});

test('where WebAssembly is forbidden, all but the skinned vertices have the same bits', () => {
  const prelude = "WebAssembly.Module = function () { throw new WebAssembly.CompileError('Forbidden'); };";
  // JavaScript's kernels are slow, so this run is shorter.
  const { parts, backends } = playIn(process.execPath, [], prelude, 100);
  expect(backends).toEqual(['javascript', 'javascript']);
  expect(playIn(process.execPath, [], '', 100).parts).toEqual({ ...parts, skinning: expect.any(String) });
});
