import type { Allocator } from '../../wasm/allocator.js';
import { CLIP_STILLS } from '../../wasm/layouts/poses.js';
import type { Rig } from '../model/rig.js';
import { compileClip } from './compile.js';
import { coverageOf } from './properties.js';
import { sortTracks } from './timelines.js';

/** Where a compiled clip lies, and the coverage that says what it sets. */
export interface StoredClip {
  readonly keys: number;
  readonly coverage: number;
  /** A pose of its own that it may be sampled into, to be read at once, or 0. */
  readonly pose: number;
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

  #store(clip: number): StoredClip {
    const rig = this.#rig;
    const tracks = sortTracks(rig, rig.model.clips[clip]);
    const compiled = compileClip(rig, tracks);
    const keys = this.#allocator.store(compiled);
    const stills = compiled[CLIP_STILLS / 4];
    const coverage = this.#allocator.store(coverageOf(rig, tracks.properties));
    this.#clips[clip] = { keys, coverage, pose: stills && keys + stills };
    return this.#clips[clip];
  }
}
