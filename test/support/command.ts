import { spawnSync } from 'node:child_process';
import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import path from 'node:path';
import { expect, onTestFinished } from 'vitest';
import { root } from '../../scripts/entries.js';

/** Runs the built command line, as a user would, and gives its `status`, `stdout` and `stderr`. */
export function trihedron(args, options = {}) {
  return spawnSync(process.execPath, [path.join(root, 'dist/cli/main.js'), ...args], { encoding: 'utf8', ...options });
}

/** Asserts that a run failed as every command must: status 1, no result, and one line that matches `message`. */
export function expectRefusal({ status, stdout, stderr }, message) {
  expect({ status, stdout, stderr }).toEqual({
    status: 1,
    stdout: '',
    stderr: expect.stringMatching(/^trihedron: .*\n$/),
  });
  expect(stderr).toMatch(message);
}

/** An empty folder that is removed when the current test ends. */
export function scratchFolder() {
  const folder = mkdtempSync(path.join(tmpdir(), 'trihedron-'));
  onTestFinished(() => rmSync(folder, { recursive: true, force: true }));
  return folder;
}
