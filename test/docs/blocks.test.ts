import { spawnSync } from 'node:child_process';
import path from 'node:path';
import { expect, test } from 'vitest';
import { root } from '../../scripts/entries.js';
import { bvhRig, gltfRig } from '../cli/motion-files.js';
import { mixamo, unreal } from '../retarget/styles.js';
import { characterFile } from '../support/character-file.js';
import { blocks, withChecks, writeInPackage } from '../support/doc-blocks.js';

const nodeFormat = "process.getBuiltinModule('node:util').format";

function run(cwd, command, ...args) {
  const { status, stdout, stderr } = spawnSync(command, args, { cwd, encoding: 'utf8' });
  return { status, output: stdout + stderr };
}

async function runBlock(block) {
  const files = { 'block.js': withChecks(block, nodeFormat), 'character.glb': await characterFile() };
  return run(writeInPackage(block.name, files), process.execPath, 'block.js');
}

test('every block is of a kind that is run, or is plain text', () => {
  expect(blocks.filter(({ fence }) => !['ts', 'ts browser', 'sh', 'text'].includes(fence))).toEqual([]);
});

test('every block of TypeScript compiles against the built package', () => {
  const typed = blocks.filter(({ fence }) => fence.startsWith('ts'));
  const compilerOptions = { strict: true, module: 'nodenext', target: 'es2023', types: ['node'], skipLibCheck: true };
  const folder = writeInPackage('types', {
    ...Object.fromEntries(typed.map(({ name, code }) => [`${name}.ts`, code])),
    'tsconfig.json': JSON.stringify({ compilerOptions }),
  });
  const compiler = path.join(root, 'node_modules/typescript-latest/bin/tsc');
  expect(run(folder, process.execPath, compiler, '--noEmit')).toEqual({ status: 0, output: '' });
});

test.for(blocks.filter(({ fence }) => fence === 'ts'))('$name runs, and prints what it says', async (block) => {
  const { status, output } = await runBlock(block);
  expect(status, output).toBe(0);
});

test('a block that says the wrong thing fails', async () => {
  const { output } = await runBlock({ name: 'wrong', code: 'console.log([1.5, 2]); // [1.5, 3]\n' });
  expect(output).toContain('The manual says [1.5, 3], but it prints [ 1.5, 2 ]');
});

const commands = blocks.filter(({ fence, code }) => fence === 'sh' && code.includes('npx trihedron'));

test.skipIf(process.platform === 'win32').for(commands)('the commands of $name succeed', async ({ name, code }) => {
  // The other lines install or start the project, which the package tests and `.ci/run` do.
  const script = code.replace(/^(npm|git|cd) .*$/gm, '').replaceAll('npx trihedron', 'trihedron');
  const prelude = `trihedron() { "${process.execPath}" "${path.join(root, 'dist/cli/main.js')}" "$@"; }`;
  const folder = writeInPackage(name, {
    'character.glb': await characterFile(),
    'hero.glb': gltfRig(unreal),
    'walk.bvh': bvhRig(mixamo),
  });
  const { status, output } = run(folder, 'bash', '-euo', 'pipefail', '-c', `${prelude}\n${script}`);
  expect(status, output).toBe(0);
});
