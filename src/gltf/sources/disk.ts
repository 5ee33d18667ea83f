import { unreadable } from '../faults.js';
import { checkLimit } from '../limits.js';
import { quote } from '../messages.js';
import { folded, isAddress, OUTSIDE_ADVICE, pathsOf } from './names.js';
import type { ReadSideFile } from './source-types.js';

// Node's modules are asked for at run time, since a bundler for the browser would stop at an import of them.
const files = () => process.getBuiltinModule('node:fs/promises');
const paths = () => process.getBuiltinModule('node:path');

export function hasDisk(): boolean {
  return globalThis.process?.getBuiltinModule !== undefined;
}

export function toPath(place: string | URL): string {
  const isUrl = typeof place !== 'string' || /^file:/i.test(place);
  return isUrl ? process.getBuiltinModule('node:url').fileURLToPath(place) : place;
}

export function folderOf(path: string): string {
  return paths().dirname(path);
}

/** Reads a regular file, or its first `most` bytes. A device or a pipe, which may never end, is not even opened. */
export async function readFile(path: string, most = Infinity): Promise<Uint8Array> {
  const status = await files().stat(path).catch(explain);
  if (!status.isFile())
    throw unreadable(`it is ${status.isDirectory() ? 'a folder' : 'a device or a pipe'}, not a file`);
  const length = Math.min(status.size, most);
  checkLimit(length, 'bytes in its files');
  const file = await files().open(path).catch(explain);
  try {
    const bytes = new Uint8Array(length);
    for (let filled = 0; filled < length; ) {
      const { bytesRead } = await file.read(bytes, filled, length - filled, filled);
      if (bytesRead === 0) return bytes.subarray(0, filled);
      filled += bytesRead;
    }
    return bytes;
  } finally {
    await file.close();
  }
}

function explain(cause: NodeJS.ErrnoException): never {
  const missing = cause.code === 'ENOENT' || cause.code === 'ENOTDIR';
  const reason = cause.code === 'EACCES' ? 'permission to read it is denied' : `it cannot be read (${cause.code})`;
  throw unreadable(missing ? 'the file is missing: no such file was found' : reason, { cause });
}

/** Reads the files in `folder` and in `root`. Paths are judged once links are followed, so none leads out. */
export async function diskReader(folder: string, root: string | undefined): Promise<ReadSideFile> {
  const allowed = [await realFolder(root ?? folder), await realFolder(folder)];
  const isAllowed = (path: string): boolean =>
    allowed.some((parent) => {
      const way = paths().relative(parent, path);
      return way.split(paths().sep)[0] !== '..' && !paths().isAbsolute(way);
    });

  return async (uri, most) => {
    const isFileUrl = /^file:\/\/\//i.test(uri);
    if (isAddress(uri) && !isFileUrl) {
      throw unreadable('it is a URL, and only a model that is itself given by URL may use the network');
    }
    const meant = (isFileUrl ? [toPath(uri)] : pathsOf(uri)).map((path) => paths().resolve(allowed[1], path));
    let found: string | null = null;
    for (const path of meant) found ??= await find(path, isAllowed);
    if (!isAllowed(found ?? meant[0])) {
      throw unreadable(`it lies outside ${root === undefined ? "the model's folder" : 'the root'}. ${OUTSIDE_ADVICE}`);
    }
    if (found === null) throw unreadable('the file is missing');
    return readFile(found, most);
  };
}

async function realFolder(folder: string): Promise<string> {
  const status = await files()
    .stat(folder)
    .catch(() => null);
  if (!status?.isDirectory()) throw unreadable(`the root, ${quote(folder)}, is not a folder`);
  return files().realpath(folder);
}

/** The real path of a file, or else of the only one that differs from it in case. Only allowed folders are listed. */
async function find(path: string, isAllowed: (path: string) => boolean, depth = 0): Promise<string | null> {
  const real = await files()
    .realpath(path)
    .catch(() => null);
  if (real !== null || !isAllowed(path) || depth > 16) return real;
  const parent = await find(folderOf(path), isAllowed, depth + 1);
  if (parent === null || !isAllowed(parent)) return null;
  const wanted = folded(paths().basename(path));
  const names = await files()
    .readdir(parent)
    .catch(() => []);
  const matches = names.filter((name) => folded(name) === wanted);
  return matches.length === 1
    ? files()
        .realpath(paths().join(parent, matches[0]))
        .catch(() => null)
    : null;
}
