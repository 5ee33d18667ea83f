import { unreadable } from '../faults.js';
import { diskReader, folderOf, hasDisk, readFile, toPath } from './disk.js';
import { givenReader, toBytes } from './given.js';
import type { FileBytes, LoadOptions, ReadSideFile } from './source-types.js';
import { download, webReader } from './web.js';

export function isPlace(source: string | URL | FileBytes): source is string | URL {
  return typeof source === 'string' || source instanceof URL;
}

/** Reads the model's own file, and decides from where its side files may come. */
export async function openSource(
  source: string | URL | FileBytes,
  { root, files, signal, onDownload }: LoadOptions,
): Promise<{ bytes: Uint8Array; readSideFile: ReadSideFile }> {
  const given = files && givenReader(files);
  let received = 0;
  const onPiece = (length: number): void => {
    received += length;
    onDownload?.(received);
  };
  const transfer = { signal, onPiece };
  if (!isPlace(source)) {
    const bytes = await toBytes(source);
    if (given || root === undefined) return { bytes, readSideFile: given ?? refuseSideFile };
    if (isOnDisk(root)) return { bytes, readSideFile: await diskReader(toPath(root), toPath(root)) };
    return { bytes, readSideFile: webReader(folderUrl(root, pageUrl()), undefined, transfer) };
  }
  if (isOnDisk(source)) {
    const path = toPath(source);
    const bytes = await readFile(path);
    return { bytes, readSideFile: given ?? (await diskReader(folderOf(path), root && toPath(root))) };
  }
  const { bytes, url } = await download(new URL(source, pageUrl()), transfer);
  const wider = root === undefined ? undefined : folderUrl(root, pageUrl() ?? url);
  return { bytes, readSideFile: given ?? webReader(url, wider, transfer) };
}

function isOnDisk(place: string | URL): boolean {
  return hasDisk() && !/^(https?|data|blob):/i.test(String(place));
}

function pageUrl(): string | undefined {
  return globalThis.document?.baseURI ?? globalThis.location?.href;
}

function folderUrl(root: string | URL, base: string | URL | undefined): URL {
  const url = new URL(root, base);
  if (!url.pathname.endsWith('/')) url.pathname += '/';
  return url;
}

async function refuseSideFile(): Promise<never> {
  throw unreadable('the file is missing, as bytes have no folder. Pass it in `files`, or name its folder as `root`.');
}
