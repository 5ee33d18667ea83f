import type { Tree } from '../model/tree.js';
import type { Program } from './program.js';
import { type RootPath, RootSample } from './root-path.js';
import type { Travel } from './travel.js';

/** Where in a clip it is. */
interface Playhead {
  readonly time: number;
  readonly laps: number;
}

/** Follows one played clip along its root's path. */
export class RootFollower {
  readonly path: RootPath;
  /** The mask's share of each node that is kept in place. */
  readonly shares: number[];
  /** Its part in the motion's move, and in its turn. */
  moveWeight = 0.5;
  turnWeight = 0.5;
  readonly #sample: RootSample;
  #laps = 0;

  constructor(path: RootPath, nodes: readonly number[], tree: Tree, program: Program) {
    this.path = path;
    this.shares = nodes.map((node) => shareOf(node, tree, program));
    this.#sample = new RootSample(nodes.length);
  }

  /** Goes to the playhead. A frame's end is the next one's start, so it samples once a frame. */
  visit(playhead: Playhead): RootSample {
    const sample = this.#sample;
    this.#laps = playhead.laps;
    if (sample.time === playhead.time) return sample;
    sample.time = playhead.time;
    return this.path.sample(sample);
  }

  /** Goes to the playhead, and writes the travel since the last visit. */
  advance(playhead: Playhead, out: Travel): Travel {
    if (!this.path.turns) return this.#advanceStraight(playhead, out);
    out.copy(this.#sample.travel).invert();
    if (playhead.laps !== this.#laps) out.repeat(this.path.lap, playhead.laps - this.#laps);
    return out.append(this.visit(playhead).travel);
  }

  #advanceStraight(playhead: Playhead, out: Travel): Travel {
    const { travel } = this.#sample;
    const { lap } = this.path;
    const laps = playhead.laps - this.#laps;
    const x = lap.x * laps - travel.x;
    const z = lap.z * laps - travel.z;
    this.visit(playhead);
    out.clear();
    out.x = x + travel.x;
    out.z = z + travel.z;
    return out;
  }
}

function shareOf(node: number, { parents }: Tree, { mask, maskLength }: Program): number {
  if (maskLength < 0) return 1;
  for (let above = node; above >= 0; above = parents[above]) {
    for (let at = maskLength - 2; at >= 0; at -= 2) if (mask[at] === above) return mask[at + 1];
  }
  return 0;
}
