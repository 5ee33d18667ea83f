import { unreadable } from '../faults.js';
import { checkLimit } from '../limits.js';
import { messageOf } from '../messages.js';
import { decodePercents, OUTSIDE_ADVICE } from './names.js';
import type { ReadSideFile } from './source-types.js';

const MOST_REDIRECTS = 5;

/** What all the requests of one load share. */
export interface Transfer {
  readonly signal: AbortSignal | undefined;
  /** Hears the length of each piece that arrives. */
  readonly onPiece: (length: number) => void;
}

/** Fetches what the caller named, wherever its server sends us, and says where that was. */
export async function download(url: URL, { signal, onPiece }: Transfer): Promise<{ bytes: Uint8Array; url: URL }> {
  const response = await request(url, { signal });
  return { bytes: await readBody(response, onPiece), url: response.redirected ? new URL(response.url) : url };
}

/** Fetches the files in the folder of `base`, and under `root`. A redirect is held to the same folders. */
export function webReader(base: URL, root: URL | undefined, { signal, onPiece }: Transfer): ReadSideFile {
  return async (uri, most) => {
    if (!/^https?:$/.test(base.protocol)) throw unreadable('the file is missing: pass it in `files`');
    const allowed = [new URL('.', base), ...(root ? [root] : [])];
    let url = new URL(uri, base);
    for (let redirects = 0; redirects <= MOST_REDIRECTS; redirects++) {
      if (!allowed.some((folder) => contains(folder, url))) {
        throw unreadable(`it ${redirects > 0 ? 'redirects' : 'lies'} outside the model's folder. ${OUTSIDE_ADVICE}`);
      }
      const response = await request(url, { signal, redirect: 'manual' });
      if (response.type === 'opaqueredirect') throw unreadable('it redirects, and a browser does not say where to');
      const location = response.headers.get('location');
      if (response.ok || location === null) return readBody(response, onPiece, most);
      await response.body?.cancel();
      url = new URL(location, url);
    }
    throw unreadable('it redirects too many times');
  };
}

function contains(folder: URL, url: URL): boolean {
  // A server may decode "..%2f", which the parser of URLs leaves alone.
  const path = decodePercents(url.pathname);
  const climbs = path.split(/[/\\;]/).includes('..');
  return url.origin === folder.origin && path.startsWith(decodePercents(folder.pathname)) && !climbs;
}

async function request(url: URL, options: RequestInit): Promise<Response> {
  try {
    return await fetch(url, options);
  } catch (error) {
    throw unreadable(`it cannot be fetched: ${messageOf((error as Error).cause ?? error)}`, { cause: error });
  }
}

/** Reads a body, or its first `most` bytes, and stops at the limit whatever length the server states. */
async function readBody(response: Response, onPiece: Transfer['onPiece'], most = Infinity): Promise<Uint8Array> {
  const reader = response.body?.getReader();
  const chunks: Uint8Array<ArrayBuffer>[] = [];
  try {
    if (!response.ok)
      throw unreadable(`the server answers ${response.status} ${response.statusText}`.trim(), {
        status: response.status,
      });
    checkLimit(Math.min(Number(response.headers.get('content-length')), most), 'bytes in its files');
    for (let length = 0; reader && length < most; ) {
      const { done, value } = await reader.read().catch((cause) => {
        throw unreadable('the download is cut off', { cause });
      });
      if (done) break;
      chunks.push(value);
      length += value.length;
      onPiece(value.length);
      checkLimit(length, 'bytes in its files');
    }
  } finally {
    await reader?.cancel().catch(() => {});
  }
  return new Uint8Array(await new Blob(chunks).arrayBuffer());
}
