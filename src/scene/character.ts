import { type ModelHit, type ModelShapeHit, readModelHit, readModelShapeHit } from '../animation/instance/hits.js';
import { ModelInstance } from '../animation/instance/instance.js';
import { searchInstance } from '../animation/instance/search.js';
import { InstanceState } from '../animation/instance/state.js';
import { PlacedPose } from '../animation/matrices/placed-pose.js';
import type { Rig } from '../animation/model/rig.js';
import { AVERAGE, Blend, WEIGHT } from '../animation/pose/blend.js';
import { Pose } from '../animation/pose/pose.js';
import { isTrihedronError } from '../errors/index.js';
import { mat4 } from '../math/index.js';
import type { Query } from '../mesh/query.js';
import type { Mat4, Mat4Like } from '../types/index.js';
import { type Boxes, blankBox, copyBox, enclosePath, placeBox } from './boxes.js';
import { type ClipEnvelopes, envelopesOf } from './clip-envelopes.js';
import { blendPlacements, mostStretch } from './placement.js';
import { limitsOf } from './pose-limits.js';
import type { SceneHit } from './scene-types.js';
import type { Member, Snapshot } from './snapshot.js';

type Visibles = readonly { readonly visible: boolean }[];

const VISIBLE = { visible: true };
const HIDDEN = { visible: false };

const blend = /* @__PURE__ */ new Blend();
/** For each model, room for the values of the two poses that are being blended, where they come of clips. */
const mixed = /* @__PURE__ */ new WeakMap<Rig, Float64Array[]>();

/** An instance in a scene. */
export class Character implements Member {
  readonly object: ModelInstance;
  readonly #state: InstanceState;
  readonly #order: number;
  readonly #keepsHistory: boolean;
  readonly #envelopes: ClipEnvelopes;
  #latest: CharacterSnapshot | null = null;
  /** Takes the instance's place in queries about another pose. It holds the blend of two snapshots, by their versions. */
  #standIn: InstanceState | undefined;
  #earlier = 0;
  #later = 0;
  #share = 0.5;

  constructor(instance: ModelInstance, order: number, keepsHistory: boolean) {
    this.object = instance;
    this.#state = ModelInstance.stateOf(instance);
    this.#order = order;
    this.#keepsHistory = keepsHistory;
    this.#envelopes = envelopesOf(this.#state.runtime);
  }

  get order(): number {
    return this.#order;
  }

  get tree(): null {
    return null;
  }

  get state(): InstanceState {
    return this.#state;
  }

  get transform(): Readonly<Mat4> {
    return this.object.transform;
  }

  set transform(matrix: Mat4Like) {
    this.object.transform = matrix;
  }

  capture(spare: CharacterSnapshot | null): CharacterSnapshot {
    const state = this.#state;
    const latest = this.#latest;
    const visibles = readVisibles(this.object.meshes, latest?.visibles);
    if (latest?.takenVersion === state.version && latest.visibles === visibles) return latest;

    const snapshot = spare ?? new CharacterSnapshot(this);
    const envelope = this.#envelopes.find(state);
    if (envelope) placeBox(envelope.box, state.transform, snapshot.box, 0);
    else copyBox(state.extent.hull, snapshot.box, 0);
    snapshot.take(state, visibles);
    if (envelope) {
      snapshot.length = envelope.length;
      snapshot.growth = envelope.growth;
    } else if (this.#keepsHistory && state.source instanceof Blend) {
      // The hull has just mixed its clips, which a query would have to do again.
      const { rig, workspace } = state.runtime;
      workspace.enter(state);
      limitsOf(rig).measureReach(workspace.doubles.at(workspace.values, rig.rest.length), snapshot);
    }
    this.#latest = snapshot;
    return snapshot;
  }

  /** A state that stands as the instance did at that moment. It holds until this is called again. */
  resolve(earlier: CharacterSnapshot, later: CharacterSnapshot, share: number): InstanceState {
    const isBetween = earlier.takenVersion !== later.takenVersion;
    if (!isBetween && earlier.takenVersion === this.#state.version) return this.#state;
    this.#standIn ??= new InstanceState(this.#state.runtime);
    const standIn = this.#standIn;
    const isHeld = this.#earlier === earlier.takenVersion && this.#later === later.takenVersion;
    if (isHeld && (!isBetween || this.#share === share)) return standIn;

    this.#earlier = 0;
    if (isBetween) blendSnapshots(earlier, later, share, standIn);
    else standIn.copy(earlier);
    this.#earlier = earlier.takenVersion;
    this.#later = later.takenVersion;
    this.#share = share;
    return standIn;
  }
}

class CharacterSnapshot extends PlacedPose implements Snapshot {
  readonly entry: Character;
  firstTick = -1;
  lastTick = -1;
  /** The version of the state that it was taken from. */
  takenVersion = 0;
  visibles: Visibles = [];
  readonly box = blankBox();
  /** Its `Reach`. The growth is 0 until that is measured. */
  length = 0.5;
  growth = 0.5;
  /** What `blendable` gave for a pose with pins. */
  #unpinned: Float64Array | null | undefined;

  constructor(entry: Character) {
    super();
    this.entry = entry;
  }

  take({ source, transform, dualQuaternion, version, runtime }: InstanceState, visibles: Visibles): void {
    if (source instanceof Blend) {
      if (!(this.source instanceof Blend)) this.source = new Blend();
      this.source.copy(source);
    } else {
      if (this.source instanceof Blend) this.source = new Pose(runtime.rig.model);
      this.source.copy(source);
    }
    mat4.copy(transform, this.transform);
    this.dualQuaternion = dualQuaternion;
    this.touch();
    this.takenVersion = version;
    this.visibles = visibles;
    this.firstTick = -1;
    this.growth = 0;
    this.#unpinned = undefined;
  }

  /**
   * Its pose's values, with no pins, which hold until it is called again for that `side` of a blend. It gives `null` if
   * a joint is pinned under a flat one.
   */
  blendable(side: 0 | 1): Float64Array | null {
    const { source } = this;
    if (source instanceof Blend) {
      const { rig, workspace } = this.entry.state.runtime;
      workspace.enter(this);
      if (!mixed.has(rig)) mixed.set(rig, [rig.rest.slice(), rig.rest.slice()]);
      const values = (mixed.get(rig) as Float64Array[])[side];
      values.set(workspace.doubles.at(workspace.values, values.length));
      return values;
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

  enclose(later: CharacterSnapshot, boxes: Boxes, at: number): void {
    if (later.takenVersion === this.takenVersion) {
      copyBox(this.box, boxes, at);
      return;
    }
    this.#measure();
    later.#measure();
    const swing = this.dualQuaternion ? limitsOf(this.entry.state.runtime.rig).dualSwing : 1;
    const radius = Math.max(this.length, later.length) * this.growth * later.growth * swing;
    enclosePath(this.transform, later.transform, radius * mostStretch(this.transform, later.transform), boxes, at);
  }

  search(later: CharacterSnapshot, share: number, _caller: string, query: Query, object: number): void {
    const state = this.entry.resolve(this, later, share);
    if (query.reaches(query.nearness(state.extent.hull, 0))) searchInstance(query, state, this.visibles, object);
  }

  read(later: CharacterSnapshot, share: number, query: Query, found: number, isShape: boolean, out?: SceneHit) {
    const state = this.entry.resolve(this, later, share);
    const { meshes } = this.entry.object;
    const hit = isShape
      ? readModelShapeHit(query, found, state, meshes, out as unknown as ModelShapeHit)
      : readModelHit(query, found, state, meshes, out as ModelHit);
    return hit as unknown as SceneHit;
  }

  #measure(): void {
    if (this.growth > 0) return;
    const values = this.blendable(0);
    if (values) limitsOf(this.entry.state.runtime.rig).measureReach(values, this);
    else this.length = this.growth = Infinity;
  }
}

/** `last` if the meshes are as visible as it says. */
function readVisibles(meshes: Visibles, last: Visibles | undefined): Visibles {
  let same = 0;
  while (last && same < meshes.length && !meshes[same].visible === !last[same].visible) same++;
  return last && same === meshes.length ? last : meshes.map(({ visible }) => (visible ? VISIBLE : HIDDEN));
}

/** Blends the poses as `pose` does two layers. If one cannot be blended, the earlier pose holds. */
function blendSnapshots(earlier: CharacterSnapshot, later: CharacterSnapshot, share: number, out: InstanceState): void {
  const from = earlier.blendable(0);
  const to = later.blendable(1);
  if (from && to) {
    blend.clear();
    blend.numbers[blend.open(AVERAGE, blend.hold(from)) + WEIGHT] = 1 - share;
    blend.numbers[blend.open(AVERAGE, blend.hold(to)) + WEIGHT] = share;
    out.setBlend(blend);
    blend.clear();
  } else {
    out.copy(earlier);
  }
  blendPlacements(earlier.transform, later.transform, share, out.transform);
  out.dualQuaternion = earlier.dualQuaternion;
  out.touch();
}
