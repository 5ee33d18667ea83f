import { spawnSync } from 'node:child_process';
import { readFileSync } from 'node:fs';
import path from 'node:path';
import { expect, test } from 'vitest';
import { root } from '../../scripts/entries.js';
import { writeInPackage } from '../support/doc-blocks.js';
import { carriers, everyFunction } from './calls.js';

const read = (file) => readFileSync(path.join(import.meta.dirname, file), 'utf8');
const files = { 'misuse.ts': read('misuse.ts'), 'legal.ts': read('legal.ts'), 'every-function.ts': everyFunction };

/** Each error, with the line of code that it is about. */
function compile(compiler) {
  const compilerOptions = { strict: true, noEmit: true, module: 'nodenext', target: 'es2022', types: [] };
  const cwd = writeInPackage(compiler, { ...files, 'tsconfig.json': JSON.stringify({ compilerOptions }) });
  const { stdout } = spawnSync(process.execPath, [path.join(root, 'node_modules', compiler, 'bin/tsc')], {
    cwd,
    encoding: 'utf8',
  });
  return stdout.split(/^(?=\S)/m).map((message) => {
    const [, file, line] = message.match(/^(.*)\((\d+),/) ?? [];
    return {
      file,
      message,
      code: files[file]
        ?.split('\n')
        .slice(line - 1)
        .find((text) => !text.startsWith('//')),
    };
  });
}

test.each(['typescript-oldest', 'typescript', 'typescript-latest'])(
  '%s refuses each misuse in plain words, and nothing else',
  (compiler) => {
    const errors = compile(compiler);
    expect(errors.filter(({ file }) => file !== 'misuse.ts')).toEqual([]);
    const misuses = files['misuse.ts'].split('\n').filter((line) => line.includes('; // '));
    expect(errors.map(({ code }) => code)).toEqual(misuses);
    for (const { code, message } of errors) {
      const [given, wanted] = code.split('; // ')[1].split(' for ');
      // Of a function's overloads, the last is the one that was meant. Compilers differ in the order of a union.
      const words = message.replaceAll('"normal" | "direction"', '"direction" | "normal"');
      const [, first, second] = [...words.matchAll(/Argument of type '(.*)' is not .* of type '(.*)'/g)].at(-1);
      expect.soft([first, second], code).toEqual([expect.stringContaining(given), expect.stringContaining(wanted)]);
    }
  },
);

test('the check that tags flow covers the library', () => expect(carriers.length).toBeGreaterThan(200));
