import { typeError } from '../../errors/index.js';
import { unreadable } from '../faults.js';
import { checkLimit } from '../limits.js';
import { folded, pathsOf } from './names.js';
import type { FileBytes, ReadSideFile, SideFiles } from './source-types.js';

export async function toBytes(contents: FileBytes): Promise<Uint8Array> {
  // By its tag and not by `instanceof`, which fails for a value from a frame or a test runner's sandbox.
  const isBlob = /Blob|File/.test(Object.prototype.toString.call(contents));
  const length = isBlob ? (contents as Blob).size : (contents as ArrayBuffer | undefined)?.byteLength;
  if (length === undefined)
    throw typeError('wrong-type', '', 'it must be a path, a URL, an ArrayBuffer, a typed array or a Blob');
  checkLimit(length, 'bytes in its files');
  if (isBlob) return new Uint8Array(await (contents as Blob).arrayBuffer());
  const { buffer = contents as ArrayBuffer, byteOffset = 0 } = contents as Partial<ArrayBufferView>;
  const bytes = new Uint8Array(buffer, byteOffset, length);
  // A browser's TextDecoder takes no memory that is shared, or that can be resized.
  const isPlain =
    !/Shared/.test(Object.prototype.toString.call(buffer)) && !('resizable' in buffer && buffer.resizable);
  return isPlain ? bytes : bytes.slice();
}

/** Looks among the files that the caller gave. Dropped files lose their folders, so the longest like ending wins. */
export function givenReader(files: SideFiles): ReadSideFile {
  const entries = Symbol.iterator in files ? Array.from(files) : Object.entries(files);
  const given = entries.map((entry) => {
    const [name, contents] = 'name' in entry ? [entry.webkitRelativePath || entry.name, entry] : entry;
    return { name, steps: stepsOf(name), contents };
  });
  return async (uri) => {
    for (const path of pathsOf(uri)) {
      const wanted = stepsOf(path);
      const scores = given.map(({ name, steps }) => (name === path ? Infinity : likeness(steps, wanted)));
      const best = scores.reduce((most, score) => Math.max(most, score), 0);
      if (best === 0) continue;
      if (scores.indexOf(best) !== scores.lastIndexOf(best))
        throw unreadable('several of the given files have its name');
      return toBytes(given[scores.indexOf(best)].contents);
    }
    throw unreadable('the file is missing from those that were given');
  };
}

/** The steps of a path, from the file's own name upward. */
function stepsOf(path: string): string[] {
  return pathsOf(folded(path))[0].split('/').reverse();
}

/** How many steps two paths share, and a half more if that is the whole of the given one. */
function likeness(given: string[], wanted: string[]): number {
  const shared = given.findIndex((step, index) => step !== wanted[index]);
  return shared === -1 ? given.length + 0.5 : shared;
}
