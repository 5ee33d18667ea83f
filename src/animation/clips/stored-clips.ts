import type { Allocator } from '../../wasm/allocator.js';
import type { Rig } from '../model/rig.js';
import { compileClip } from './compile.js';

/** Where the two parts of a compiled clip lie. */
export interface StoredClip {
  readonly keys: number;
  readonly properties: number;
}

/** A model's clips in one memory. Each is compiled when it is first played. */
export class StoredClips {
  readonly #rig: Rig;
  readonly #allocator: Allocator;
  readonly #clips: (StoredClip | null)[];

  constructor(rig: Rig, allocator: Allocator) {
    this.#rig = rig;
    this.#allocator = allocator;
    this.#clips = rig.model.clips.map(() => null);
  }

  get(index: number): StoredClip {
    return this.#clips[index] ?? this.#store(index);
  }

  #store(index: number): StoredClip {
    const { keys, properties } = compileClip(this.#rig, this.#rig.model.clips[index]);
    this.#clips[index] = { keys: this.#allocator.store(keys), properties: this.#allocator.store(properties) };
    return this.#clips[index];
  }
}
