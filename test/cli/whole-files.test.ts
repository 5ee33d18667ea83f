import { chmodSync, existsSync, readdirSync, readFileSync, statSync, writeFileSync } from 'node:fs';
import path from 'node:path';
import { expect, onTestFinished, test, vi } from 'vitest';
import { openModel } from '../../src/cli/models/open.js';
import { writeWholeFile } from '../../src/cli/whole-file.js';
import { triangleFile } from '../gltf/file.js';
import { scratchFolder } from '../support/command.js';

function fileWithMode(mode) {
  const file = path.join(scratchFolder(), 'a.glb');
  writeFileSync(file, 'old');
  chmodSync(file, mode);
  return file;
}

test('a file that is replaced keeps its mode', async () => {
  const file = fileWithMode(0o666);
  await writeWholeFile(file, 'new');
  expect([readFileSync(file, 'utf8'), statSync(file).mode & 0o777]).toEqual(['new', 0o666]);
});

test('a read-only file is not replaced', async () => {
  const file = fileWithMode(0o444);
  await expect(writeWholeFile(file, 'new')).rejects.toThrow(`Cannot write ${file}: it is read-only.`);
  expect(readFileSync(file, 'utf8')).toBe('old');
});

test.runIf(existsSync('/dev/full'))('a full disk is named with its file', async () => {
  await expect(writeWholeFile('/dev/full', 'new')).rejects.toMatchObject({
    code: 'unwritable-file',
    message: 'Cannot write /dev/full: the disk is full.',
  });
});

test('a fault in making the content stays its own, and leaves the file as it was', async () => {
  const file = fileWithMode(0o644);
  const fault = Object.assign(new Error('the input is gone'), { code: 'ENOENT' });
  async function* pieces() {
    yield Uint8Array.of(1);
    throw fault;
  }
  await expect(writeWholeFile(file, pieces())).rejects.toBe(fault);
  expect([readdirSync(path.dirname(file)), readFileSync(file, 'utf8')]).toEqual([['a.glb'], 'old']);
});

/** Opens a URL whose server sends each piece ten seconds after the last, and then ends or falls silent. */
async function openSlowly(pieces, ends) {
  vi.useFakeTimers();
  const notices = vi.spyOn(process.stderr, 'write').mockReturnValue(true);
  vi.spyOn(globalThis, 'fetch').mockImplementation(async (_, { signal }) => {
    const start = (stream) => {
      signal.addEventListener('abort', () => stream.error(signal.reason));
      for (const [at, piece] of pieces.entries()) setTimeout(() => stream.enqueue(piece), 10_000 * (at + 1));
      if (ends) setTimeout(() => stream.close(), 10_000 * pieces.length);
    };
    return new Response(new ReadableStream({ start }));
  });
  onTestFinished(() => {
    vi.useRealTimers();
    vi.restoreAllMocks();
  });
  const opening = openModel('http://models.test/a.glb', undefined).catch((error) => error);
  await vi.advanceTimersByTimeAsync(10_000 * pieces.length + (ends ? 0 : 16_000));
  return { result: await opening, firstNotice: notices.mock.calls[0][0] };
}

test('a server that falls silent is spoken of, and then given up', async () => {
  const { result, firstNotice } = await openSlowly([Uint8Array.of(1)], false);
  expect(firstNotice).toBe('trihedron: waiting for "http://models.test/a.glb": 0 bytes in 3 s\n');
  expect(result.message).toMatch(/^Cannot load "http.*a.glb": timed out: the server has sent nothing for 15 s$/);
});

test('a server that is only slow is waited for', async () => {
  const glb = triangleFile().glb();
  const { result } = await openSlowly([glb.subarray(0, 9), glb.subarray(9, 99), glb.subarray(99)], true);
  expect(result.model.meshes).toHaveLength(1);
});
