import { spawnSync } from 'node:child_process';
import { cpSync, existsSync, mkdirSync, mkdtempSync, readdirSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import path from 'node:path';
import { pathToFileURL } from 'node:url';
import { build, createLogger, createServer, preview } from 'vite';
import { afterAll, beforeAll, describe, expect, onTestFinished, test } from 'vitest';
import { isolationHeaders, launchChromium } from '../../scripts/chromium.js';
import { root } from '../../scripts/entries.js';
import { hasReference, referencePath } from '../../scripts/reference.js';
import { characterFile } from '../support/character-file.js';

const scratch = mkdtempSync(path.join(tmpdir(), 'trihedron-install-'));
afterAll(() => rmSync(scratch, { recursive: true, force: true }));

function run(cwd, command, ...args) {
  const { status, stdout, stderr } = spawnSync(command, args, { cwd, encoding: 'utf8' });
  expect(status, `${command} ${args.join(' ')}\n${stdout}\n${stderr}`).toBe(0);
  return stdout;
}

const packed = {};
beforeAll(() => {
  const [{ filename, files }] = JSON.parse(run(root, 'npm', 'pack', '--json', '--pack-destination', scratch));
  Object.assign(packed, { archive: path.join(scratch, filename), files: files.map((file) => file.path) });
});

describe('the archive', () => {
  test('holds the build, the README and the licence, and no more', () => {
    const others = packed.files.filter((file) => !/^dist\/.*\.(js|d\.ts)$/.test(file));
    expect(others.sort()).toEqual(['LICENSE', 'README.md', 'package.json']);
  });

  test('passes publint', () => run(root, 'npx', 'publint', 'run', '--strict', packed.archive));

  test('passes Are the Types Wrong', () => run(root, 'npx', 'attw', '--profile', 'esm-only', packed.archive));
});

const expected = {
  hit: true,
  seconds: 0.5,
  kind: 'rigid',
  moved: [2, 3, 4],
  backend: 'simd',
  area: 3,
  meshes: 6,
  threaded: [1, 2, 3],
  hasShader: true,
};

async function resultOfPage(url) {
  const browser = await launchChromium();
  onTestFinished(() => browser.close());
  const page = await browser.newPage();
  const errors = [];
  page.on('pageerror', (error) => errors.push(error.message));
  page.on('console', (message) => message.type() === 'error' && errors.push(message.text()));
  await page.goto(url);
  const result = await page.evaluate(() => globalThis.result);
  expect(errors).toEqual([]);
  return result;
}

describe.each([
  ['archive', () => [packed.archive]],
  ['git', () => ['--allow-git=root', `git+${pathToFileURL(root)}`]],
])('installed from %s into an empty folder', (name, source) => {
  const folder = path.join(scratch, name);
  const served = { host: '127.0.0.1', port: 0, headers: isolationHeaders };

  beforeAll(async () => {
    mkdirSync(path.join(folder, 'public'), { recursive: true });
    writeFileSync(path.join(folder, 'package.json'), '{ "type": "module" }');
    run(folder, 'npm', 'install', ...source());
    cpSync(path.join(import.meta.dirname, 'consumer'), folder, { recursive: true });
    writeFileSync(path.join(folder, 'public/character.glb'), await characterFile());
  });

  test('the command poses on SIMD', () => {
    const report = JSON.parse(run(folder, 'npx', '--no', 'trihedron', 'pose', '--json'));
    expect(report).toMatchObject({ vertices: 48, triangles: 72, backend: 'simd' });
  });

  test.each(['typescript-oldest', 'typescript-latest'])('every entry has types on %s, and runs in Node', (compiler) => {
    const options = ['--strict', '--module', 'nodenext', '--target', 'es2022', '--outDir', compiler];
    run(folder, process.execPath, path.join(root, 'node_modules', compiler, 'bin/tsc'), ...options, 'program.ts');
    const script = `import { useEveryEntry } from './${compiler}/program.js';
      console.log(JSON.stringify(await useEveryEntry('public/character.glb')));`;
    writeFileSync(path.join(folder, 'main.js'), script);
    expect(JSON.parse(run(folder, process.execPath, 'main.js'))).toEqual(expected);
  });

  test('every entry runs under the Vite server', async () => {
    const server = await createServer({ root: folder, configFile: false, logLevel: 'warn', server: served });
    onTestFinished(() => server.close());
    await server.listen();
    expect(await resultOfPage(server.resolvedUrls.local[0])).toEqual(expected);
  });

  test('every entry runs from a Vite build, made without a warning', async () => {
    const logger = createLogger('warn');
    await build({ root: folder, configFile: false, customLogger: logger, logLevel: 'warn' });
    expect(logger.hasWarned, readdirSync(path.join(folder, 'dist/assets')).join(' ')).toBe(false);
    const server = await preview({ root: folder, configFile: false, logLevel: 'warn', preview: served });
    onTestFinished(() => server.close());
    expect(await resultOfPage(server.resolvedUrls.local[0])).toEqual(expected);
  });

  test('three.js is not installed with it, and an FBX file says how to get it', () => {
    expect(existsSync(path.join(folder, 'node_modules/three'))).toBe(false);
    writeFileSync(path.join(folder, 'motion.fbx'), 'Kaydara FBX Binary  \0');
    const { status, stderr } = spawnSync('npx', ['--no', 'trihedron', 'pose', 'motion.fbx'], {
      cwd: folder,
      encoding: 'utf8',
    });
    expect([status, stderr]).toEqual([1, expect.stringContaining('npm install three')]);
  });

  test('the other commands run', () => {
    const command = (...args) => run(folder, 'npx', '--no', 'trihedron', ...args);
    expect(command('explain', '1 0 0 4; 0 1 0 0; 0 0 1 0; 0 0 0 1')).toContain('4');
    expect(command('convert', '--from', 'blender', '--to', 'unity', '--point', '1,2,3')).toContain('3');
    command('retarget', 'public/character.glb', '--from', 'public/character.glb', '--out', 'both.glb');
    expect(command('pose', 'both.glb', '--list').match(/Walk/g)).toHaveLength(2);
  });

  describe('with three.js', () => {
    beforeAll(() => {
      run(folder, 'npm', 'install', '--allow-git=root', 'three', '@types/three', '@types/node@20');
    });

    test('both of its entries have types, and run', () => {
      const options = ['--strict', '--skipLibCheck', '--types', 'node', '--module', 'nodenext', '--target', 'es2022'];
      run(
        folder,
        process.execPath,
        path.join(root, 'node_modules/typescript-latest/bin/tsc'),
        ...options,
        'with-three.ts',
      );
      expect(JSON.parse(run(folder, process.execPath, 'with-three.js'))).toEqual([6, 6]);
    });

    test.skipIf(!hasReference)('the command reads an FBX file', () => {
      const report = run(folder, 'npx', '--no', 'trihedron', 'pose', referencePath('rigs', 'mixamo.fbx'), '--json');
      expect(JSON.parse(report).triangles).toBeGreaterThan(10_000);
    });
  });
});
