import type { Query } from '../mesh/query.js';
import type { Tree } from '../mesh/tree.js';
import type { Boxes } from './boxes.js';
import type { SceneEntry, SceneHit } from './scene-types.js';

/** An entry, as its scene sees it. */
export interface Member extends SceneEntry {
  /** It rises in the order of adding. */
  readonly order: number;
  /** The tree of a placed `Bvh`. */
  readonly tree: Tree | null;
  /** Its last snapshot if that still holds, or else a new one, for which it may use `spare`, one of its own. */
  capture(spare: Snapshot | null): Snapshot;
}

/**
 * An entry as it stood through a run of ticks. Each method is about the moment at `share` of the way to `later`, a
 * snapshot of the same entry, which is this one at a tick.
 */
export interface Snapshot {
  readonly entry: Member;
  /** The run, by the ticks' numbers. The history sets them, and a new snapshot has −1 for its first. */
  firstTick: number;
  lastTick: number;
  /** Writes a box that holds it all the way. */
  enclose(later: this, boxes: Boxes, at: number): void;
  /** Puts a query to its triangles. The hits take the number `object`. */
  search(later: this, share: number, caller: string, query: Query, object: number): void;
  /** One of the hits of that search, but for its entry. */
  read(later: this, share: number, query: Query, found: number, isShape: boolean, out?: SceneHit): SceneHit;
}
