import type { GLTF } from '#gltf-core';
import type { ModelImage } from '../../animation/model/model-types.js';
import type { Uint8Result } from '../../types/buffers.js';
import { meshoptOf } from '../json.js';

const padded = (length: number): number => Math.ceil(length / 4) * 4;

/**
 * A file's own JSON and data, to which more is added. glTF-Transform would drop the extensions that it does not know,
 * VRM's among them. All the buffers become the GLB's one, so that it needs no other file.
 */
export class GlbPackage {
  readonly json: GLTF.IGLTF;
  readonly #pieces: { offset: number; bytes: Uint8Array }[] = [];
  #length = 0;

  /** A buffer that only stands in for compressed views has no bytes, and stays as it is. */
  constructor(json: GLTF.IGLTF, buffers: readonly Uint8Array[]) {
    this.json = json;
    const given = json.buffers ?? [];
    const { uri: _, ...own } = given.find((_, index) => buffers[index].length > 0) ?? { byteLength: 0 };
    const kept: GLTF.IBuffer[] = [own];
    const places = given.map((buffer, index) => {
      return buffers[index].length > 0
        ? { buffer: 0, offset: this.#append(buffers[index]) }
        : { buffer: kept.push(buffer) - 1, offset: 0 };
    });
    json.buffers = kept;
    for (const range of (json.bufferViews ?? []).flatMap((view) => [view, meshoptOf(view ?? {}) ?? []].flat())) {
      // The loader forgives a broken view that nothing needs.
      if (!places[range?.buffer]) continue;
      const { buffer, offset } = places[range.buffer];
      range.buffer = buffer;
      if (offset > 0) range.byteOffset = offset + (range.byteOffset ?? 0);
    }
  }

  /** Takes in the images that lie in other files. One that could not be had keeps its address. */
  embedImages(images: readonly ModelImage[]): void {
    for (const [index, image] of (this.json.images ?? []).entries()) {
      const { bytes, mimeType } = images[index];
      if (!image?.uri || /^data:/i.test(image.uri) || !bytes?.length || !mimeType) continue;
      delete image.uri;
      Object.assign(image, { mimeType, bufferView: this.addView(bytes) });
    }
  }

  addView(bytes: Uint8Array): number {
    this.json.bufferViews ??= [];
    return this.json.bufferViews.push({ buffer: 0, byteOffset: this.#append(bytes), byteLength: bytes.length }) - 1;
  }

  addAccessor(
    array: Float32Array | Uint8Array,
    type: 'SCALAR' | 'VEC3' | 'VEC4',
    more?: Partial<GLTF.IAccessor>,
  ): number {
    const bufferView = this.addView(new Uint8Array(array.buffer, array.byteOffset, array.byteLength));
    const count = array.length / { SCALAR: 1, VEC3: 3, VEC4: 4 }[type];
    const componentType = array instanceof Float32Array ? 5126 : 5121;
    this.json.accessors ??= [];
    return this.json.accessors.push({ bufferView, componentType, count, type, ...more }) - 1;
  }

  toBytes(): Uint8Result {
    const buffers = this.json.buffers as GLTF.IBuffer[];
    buffers[0].byteLength = this.#length;
    const text = new TextEncoder().encode(
      JSON.stringify(this.#length > 0 ? this.json : { ...this.json, buffers: undefined }),
    );
    const binaryAt = 20 + padded(text.length);
    const bytes = new Uint8Array(binaryAt + (this.#length > 0 ? 8 + padded(this.#length) : 0));
    const view = new DataView(bytes.buffer);
    const writeHeader = (at: number, words: number[]): void => {
      for (const [index, word] of words.entries()) view.setUint32(at + 4 * index, word, true);
    };
    // The numbers spell "glTF", "JSON" and "BIN".
    writeHeader(0, [0x46546c67, 2, bytes.length, padded(text.length), 0x4e4f534a]);
    bytes.fill(0x20, 20, binaryAt).set(text, 20);
    if (this.#length > 0) writeHeader(binaryAt, [padded(this.#length), 0x004e4942]);
    for (const piece of this.#pieces) bytes.set(piece.bytes, binaryAt + 8 + piece.offset);
    return bytes;
  }

  #append(bytes: Uint8Array): number {
    const offset = padded(this.#length);
    this.#pieces.push({ offset, bytes });
    this.#length = offset + bytes.length;
    return offset;
  }
}
