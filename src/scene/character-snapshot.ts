import { type ModelHit, type ModelShapeHit, readModelHit, readModelShapeHit } from '../animation/instance/hits.js';
import type { ModelInstance } from '../animation/instance/instance.js';
import { searchInstance } from '../animation/instance/search.js';
import type { InstanceState } from '../animation/instance/state.js';
import { PlacedPose } from '../animation/matrices/placed-pose.js';
import { AVERAGE, Blend, WEIGHT } from '../animation/pose/blend.js';
import { Pose } from '../animation/pose/pose.js';
import { isTrihedronError } from '../errors/index.js';
import { mat4 } from '../math/index.js';
import type { Query } from '../mesh/query.js';
import { type Boxes, blankBox, copyBox, enclosePath, placeBox } from './boxes.js';
import { blendPlacements, mostStretch } from './placement.js';
import type { Reach } from './pose-limits.js';
import type { SceneHit } from './scene-types.js';
import type { SharedModel } from './shared-model.js';
import type { Member, Snapshot } from './snapshot.js';
import type { StandIn } from './stand-ins.js';

export type Visibles = readonly { readonly visible: boolean }[];

const nearBox = /* @__PURE__ */ blankBox();
const blend = /* @__PURE__ */ new Blend();

/** A character as it stood: a few numbers while it only plays clips, or else a copy of its pose. */
export class CharacterSnapshot extends PlacedPose implements Snapshot, Reach {
  readonly entry: Member;
  firstTick = -1;
  lastTick = -1;
  /** The version of the state that it was taken from. */
  takenVersion = 0;
  visibles: Visibles = [];
  length = 0.5;
  /** 0 until its reach is measured. */
  growth = 0.5;
  readonly #shared: SharedModel;
  readonly #box = blankBox();
  /** The last that stood for it, which may have been taken for another since. */
  #standIn: StandIn | null = null;
  /** What `#blendable` gave, if its pose is a value. */
  #unpinned: Float64Array | null | undefined;
  /** The most that a vertex goes on the way to the snapshot of that version. */
  #speed = 0.5;
  #speedVersion = 0;

  constructor(entry: Member, shared: SharedModel) {
    super();
    this.entry = entry;
    this.#shared = shared;
  }

  /** `mayBlend` says that queries may ask about the way from it or to it. */
  take(state: InstanceState, visibles: Visibles, mayBlend: boolean): void {
    const { source } = state;
    const envelope = this.#shared.envelopes.find(state);
    if (envelope) placeBox(envelope.box, state.transform, this.#box, 0);
    else copyBox(state.extent.hull, this.#box, 0);
    this.length = envelope ? envelope.length : 0;
    this.growth = envelope ? envelope.growth : 0;
    // The hull has just mixed the clips, which a query would have to do again.
    if (mayBlend && !envelope && source instanceof Blend) this.#shared.limits.measureReach(this.#mix(state), this);

    if (source instanceof Blend) {
      if (!(this.source instanceof Blend)) this.source = new Blend();
      this.source.copy(source);
    } else {
      if (this.source instanceof Blend) this.source = new Pose(source.model);
      this.source.copy(source);
    }
    mat4.copy(state.transform, this.transform);
    this.dualQuaternion = state.dualQuaternion;
    this.touch();
    this.takenVersion = state.version;
    this.visibles = visibles;
    this.firstTick = -1;
    this.#unpinned = undefined;
    this.#speedVersion = 0;
  }

  enclose(later: CharacterSnapshot, boxes: Boxes, at: number): void {
    if (later.takenVersion === this.takenVersion) {
      copyBox(this.#box, boxes, at);
      return;
    }
    this.#measureReach();
    later.#measureReach();
    const swing = this.dualQuaternion ? this.#shared.limits.dualSwing : 1;
    const radius = Math.max(this.length, later.length) * this.growth * later.growth * swing;
    enclosePath(this.transform, later.transform, radius * mostStretch(this.transform, later.transform), boxes, at);
  }

  search(later: CharacterSnapshot, share: number, _caller: string, query: Query, object: number): void {
    if (later.takenVersion !== this.takenVersion && !this.#mayReach(later, share, query)) return;
    const state = this.#resolve(later, share);
    if (query.meets(state.extent.hull, 0)) searchInstance(query, state, this.visibles, object);
  }

  read(later: CharacterSnapshot, share: number, query: Query, found: number, isShape: boolean, out?: SceneHit) {
    const state = this.#resolve(later, share);
    const { meshes } = this.entry.object as ModelInstance;
    const hit = isShape
      ? readModelShapeHit(query, found, state, meshes, out as unknown as ModelShapeHit)
      : readModelHit(query, found, state, meshes, out as ModelHit);
    return hit as unknown as SceneHit;
  }

  /** A state that stands as the instance did at that moment. It holds until another is resolved. */
  #resolve(later: CharacterSnapshot, share: number): InstanceState {
    const isBetween = later.takenVersion !== this.takenVersion;
    let standIn = this.#standIn;
    if (standIn?.earlier !== this.takenVersion) standIn = this.#shared.standIns.take();
    else if (standIn.later === later.takenVersion && (!isBetween || standIn.share === share)) return standIn.state;

    this.#standIn = standIn;
    standIn.earlier = 0;
    if (isBetween) this.#blendInto(later, share, standIn.state);
    else standIn.state.copy(this);
    standIn.earlier = this.takenVersion;
    standIn.later = later.takenVersion;
    standIn.share = share;
    return standIn.state;
  }

  /** Blends the poses as `pose` does two layers. If one cannot be blended, the earlier pose holds. */
  #blendInto(later: CharacterSnapshot, share: number, out: InstanceState): void {
    const from = this.#blendable(0);
    const to = later.#blendable(1);
    if (from && to) {
      blend.clear();
      blend.numbers[blend.open(AVERAGE, blend.hold(from)) + WEIGHT] = 1 - share;
      blend.numbers[blend.open(AVERAGE, blend.hold(to)) + WEIGHT] = share;
      out.setBlend(blend);
      blend.clear();
    } else {
      out.copy(this);
    }
    blendPlacements(this.transform, later.transform, share, out.transform);
    out.dualQuaternion = this.dualQuaternion;
    out.touch();
  }

  /** A closer look than `enclose` gives: by then no vertex has gone far from where it was, nor has far to go. */
  #mayReach(later: CharacterSnapshot, share: number, query: Query): boolean {
    if (this.#speedVersion !== later.takenVersion) {
      const from = this.dualQuaternion || later.dualQuaternion ? null : this.#blendable(0);
      const to = from && later.#blendable(1);
      const { limits } = this.#shared;
      this.#speed = from && to ? limits.mostWorldSpeed(from, to, this.transform, later.transform) : Infinity;
      this.#speedVersion = later.takenVersion;
    }
    if (!(this.#speed < Infinity)) return true;
    const gone = this.#speed * (share + 1e-6);
    const left = this.#speed * (1 - share + 1e-6);
    for (let axis = 0; axis < 3; axis++) {
      nearBox[axis] = Math.max(this.#box[axis] - gone, later.#box[axis] - left);
      nearBox[axis + 3] = Math.min(this.#box[axis + 3] + gone, later.#box[axis + 3] + left);
    }
    return query.meets(nearBox, 0);
  }

  #measureReach(): void {
    if (this.growth > 0) return;
    const values = this.#blendable(0);
    if (values) this.#shared.limits.measureReach(values, this);
    else this.length = this.growth = Infinity;
  }

  /**
   * Its pose's values, with no pins, which hold until another snapshot is asked for that `side` of a blend. It gives
   * `null` if a joint is pinned under a flat one.
   */
  #blendable(side: 0 | 1): Float64Array | null {
    const { source } = this;
    if (source instanceof Blend) {
      this.#shared.sides[side].set(this.#mix(this));
      return this.#shared.sides[side];
    }
    if (this.#unpinned !== undefined) return this.#unpinned;
    try {
      this.#unpinned = source.unpinnedValues('SceneIndex');
    } catch (error) {
      if (!isTrihedronError(error) || error.code !== 'singular') throw error;
      this.#unpinned = null;
    }
    return this.#unpinned;
  }

  /** A view of a pose's values in the workspace. */
  #mix(placed: PlacedPose): Float64Array {
    const { rig, workspace } = this.#shared.runtime;
    workspace.enter(placed);
    return workspace.doubles.at(workspace.values, rig.rest.length);
  }
}
