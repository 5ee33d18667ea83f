import type { TransformParts } from '../../types/index.js';
import { LOCAL_SIZE, ROTATION, TRANSLATION } from '../../wasm/layouts/animation.js';
import { MIXER_BYTES, MIXER_TIME } from '../../wasm/layouts/poses.js';
import { compileClip } from '../clips/compile.js';
import { sortTracks } from '../clips/timelines.js';
import type { Runtime } from '../instance/runtime.js';
import type { Workspace } from '../matrices/workspace.js';
import type { ClipChannel } from '../model/model-types.js';
import { readParts } from '../pose/local-transforms.js';

/** Samples a few nodes of a clip with the kernel that samples whole poses, so that the two agree to the bit. */
export class NodeSampler {
  readonly #runtime: Runtime;
  readonly #compiled: Uint32Array;
  /** The rest pose as far as the last of the nodes. The kernel writes only what the clip changes. */
  readonly #rest: Float64Array;
  /** Where these lie. A model that is disposed of gets a new workspace. */
  #workspace: Workspace | undefined;
  #keys = 0;
  #mixer = 0;
  #values = 0;
  /** A view of those values, and the view of the memory that it was cut from, which growth replaces. */
  #view: Float64Array;
  #whole: Float64Array | undefined;

  constructor(runtime: Runtime, channels: readonly ClipChannel[], nodes: readonly number[]) {
    const { rig } = runtime;
    this.#runtime = runtime;
    this.#compiled = compileClip(rig, sortTracks(rig, { name: '', duration: 0, channels }), false);
    this.#rest = rig.rest.subarray(0, (nodes.reduce((a, b) => Math.max(a, b)) + 1) * LOCAL_SIZE);
    this.#view = this.#rest;
  }

  sample(moment: { readonly time: number }): void {
    const { workspace } = this.#runtime;
    if (workspace !== this.#workspace) {
      this.#keys = workspace.allocator.store(this.#compiled);
      this.#mixer = workspace.allocator.allocate(MIXER_BYTES);
      this.#values = workspace.allocator.store(this.#rest);
      this.#workspace = workspace;
      this.#whole = undefined;
    }
    const { float64 } = workspace.memory;
    if (float64 !== this.#whole) {
      this.#view = float64.subarray(this.#values >>> 3, (this.#values >>> 3) + this.#rest.length);
      this.#whole = float64;
    }
    float64[(this.#mixer + MIXER_TIME) >>> 3] = moment.time;
    workspace.kernels.sampleClip(this.#keys, this.#mixer, this.#values, 0, this.#values);
  }

  /** As `read`, for its translation and rotation alone. */
  // biome-ignore format: a vector a line
  readPlace(node: number, { translation, rotation }: TransformParts): void {
    const view = this.#view;
    const place = node * LOCAL_SIZE + TRANSLATION, turn = node * LOCAL_SIZE + ROTATION;
    translation[0] = view[place]; translation[1] = view[place + 1]; translation[2] = view[place + 2];
    rotation[0] = view[turn]; rotation[1] = view[turn + 1]; rotation[2] = view[turn + 2]; rotation[3] = view[turn + 3];
  }

  /** One node's local transform in the last sample. */
  read(node: number, out: TransformParts): TransformParts {
    return readParts(this.#view, node, out);
  }
}
