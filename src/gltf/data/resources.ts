import type { ModelImage } from '../../animation/model/model-types.js';
import { codedError, isTrihedronError } from '../../errors/index.js';
import type { Uint8Result } from '../../types/buffers.js';
import { refuseLfsPointer } from '../container.js';
import { type Faults, invalid } from '../faults.js';
import { type Gltf, meshoptOf } from '../json.js';
import { checkLimit } from '../limits.js';
import { figure, messageOf, quote } from '../messages.js';
import type { ReadSideFile } from '../sources/source-types.js';
import { imageTypeOf } from './image-type.js';

/** Enough of a file to tell a Git LFS pointer by. */
const LEAST_READ = 64;
/** How many images are fetched at once. */
const IMAGE_READERS = 6;

const isDataUri = (uri: string): boolean => /^data:/i.test(uri);

/** Reads the buffers and images of one file, which together may not pass the limit. */
export class Resources {
  readonly #json: Gltf;
  readonly #readSideFile: ReadSideFile;
  #bytesRead = 0;

  constructor(json: Gltf, readSideFile: ReadSideFile) {
    this.#json = json;
    this.#readSideFile = readSideFile;
  }

  /**
   * The bytes of each buffer, as many as it states or its views need. One that only stands in for compressed views is
   * left empty, as is one that cannot be had, if nothing but images lies in it.
   */
  async buffers(binary: Uint8Array | null, faults: Faults): Promise<Uint8Array[]> {
    const { buffers, bufferViews, images } = this.#json;
    const standIns = new Set(bufferViews.filter(meshoptOf).map((view) => view.buffer));
    const imageViews = new Set(images.map(({ bufferView }) => bufferView));
    const holdsData = new Set<number>();
    const ends = buffers.map((): number[] => []);
    for (const [index, view] of bufferViews.entries()) {
      const { buffer, byteOffset = 0, byteLength } = meshoptOf(view) ?? view;
      standIns.delete(buffer);
      ends[buffer]?.push(byteOffset + byteLength);
      if (!imageViews.has(index)) holdsData.add(buffer);
    }

    const contents = buffers.map((): Uint8Array => new Uint8Array());
    for (const [index, { uri, byteLength = 0 }] of buffers.entries()) {
      if (standIns.has(index)) continue;
      const label = `buffer ${labelOf(index, uri)}`;
      try {
        contents[index] = await this.#buffer(uri, byteLength, ends[index], index === 0 ? binary : null);
      } catch (cause) {
        const code = isTrihedronError(cause) ? cause.code : 'unreadable-file';
        faults.hold(`buffer ${index}`, () => {
          throw codedError(Error, code, '', `${label}: ${messageOf(cause)}`, { cause, buffer: index });
        });
        if (holdsData.has(index)) faults.raise(`buffer ${index}`);
        continue;
      }
      const { length } = contents[index];
      if (length !== byteLength) faults.warn(`${label} states ${figure(byteLength)} bytes, and has ${figure(length)}`);
    }
    return contents;
  }

  /** Every image, with a warning for each that cannot be had, since a pose can do without it. */
  async images(viewBytes: (view: number) => Uint8Array): Promise<{ images: ModelImage[]; faults: string[] }> {
    const images: ModelImage[] = [];
    const faults: string[] = [];
    const pending = this.#json.images.entries();
    const readPending = async (): Promise<void> => {
      for (const [index, { name, uri, bufferView, mimeType }] of pending) {
        let bytes: Uint8Result | null = null;
        try {
          bytes = (bufferView === undefined ? await this.#read(uri) : viewBytes(bufferView)) as Uint8Result;
        } catch (error) {
          faults[index] = `image ${labelOf(index, uri)}: ${messageOf(error)}`;
        }
        const fileName = uri === undefined || isDataUri(uri) ? '' : uri;
        images[index] = { name: name ?? fileName, mimeType: imageTypeOf(bytes) ?? mimeType ?? '', bytes };
      }
    };
    await Promise.all(Array.from({ length: IMAGE_READERS }, readPending));
    return { images, faults };
  }

  /** `ends` are where its views end. A wrong length alone does no harm, so long as those are there. */
  async #buffer(
    uri: string | undefined,
    byteLength: number,
    ends: number[],
    own: Uint8Array | null,
  ): Promise<Uint8Array> {
    checkLimit(this.#bytesRead + byteLength, 'bytes in its files');
    const wanted = ends.reduce((most, end) => Math.max(most, end), byteLength);
    const bytes = !uri && own ? own : await this.#read(uri, Math.max(wanted, LEAST_READ));
    if (ends.some((end) => end > bytes.length && end <= byteLength)) {
      throw invalid(`it is cut off: it has ${figure(bytes.length)} bytes, and needs ${figure(byteLength)}`);
    }
    return bytes.subarray(0, wanted);
  }

  async #read(uri: string | undefined, most?: number): Promise<Uint8Array> {
    if (!uri) throw invalid('its data is missing');
    checkLimit(this.#bytesRead, 'bytes in its files');
    const bytes = isDataUri(uri) ? decodeDataUri(uri) : await this.#readSideFile(uri, most);
    this.#bytesRead += bytes.length;
    checkLimit(this.#bytesRead, 'bytes in its files');
    refuseLfsPointer(bytes);
    return bytes;
  }
}

function labelOf(index: number, uri: string | undefined): string {
  return !uri || isDataUri(uri) ? String(index) : quote(uri);
}

/** glTF-Transform's decoder skips what is not base64 without a word, and `fetch` is subject to a page's policy. */
function decodeDataUri(uri: string): Uint8Array {
  const comma = uri.indexOf(',');
  let text = uri
    .slice(comma + 1)
    .replace(/%([\da-f]{2})/gi, (_, pair) => String.fromCharCode(Number.parseInt(pair, 16)));
  try {
    if (/;base64$/i.test(uri.slice(0, comma))) text = atob(text);
  } catch (cause) {
    throw invalid('its data URI is not valid base64', { cause });
  }
  const bytes = new Uint8Array(text.length);
  for (let index = 0; index < text.length; index++) bytes[index] = text.charCodeAt(index);
  return bytes;
}
