import { ModelInstance } from '../animation/instance/instance.js';
import { show } from '../animation/model/names.js';
import { checkMatrices } from '../animation/pose/local-transforms.js';
import { codedError, rangeError, typeError } from '../errors/index.js';
import { Bvh } from '../mesh/bvh.js';
import type { OverlapShape, RaycastOptions, ShapeOptions, SweepShape } from '../mesh/hit-types.js';
import type { Mat4Like, RayLike, Untagged, Vec3Like } from '../types/index.js';
import { Character } from './character.js';
import { History } from './history.js';
import { PlacedTree } from './placed-tree.js';
import type { SceneEntry, SceneHit, SceneIndexOptions, SceneQueryOptions, SceneShapeHit } from './scene-types.js';
import { Search } from './search.js';
import type { Member } from './snapshot.js';

/**
 * A tree over characters and placed meshes, which answers as a scan of them all would, at the last `update` or at any
 * time of its history. Queries change no instance. Of equal hits, that of the entry which was added first wins. It owns
 * only plain objects, and needs no disposing.
 */
export class SceneIndex<World = Untagged> {
  readonly #history: History;
  /** In the order of adding. Each is under its instance if it is a character, or else under itself. */
  readonly #members = new Map<object, Member>();
  /** The same as a list, or `null` since they changed. */
  #list: Member[] | null = null;
  #added = 0;
  /** How many queries are under way. */
  #searches = 0;

  constructor(options?: SceneIndexOptions) {
    const caller = 'SceneIndex';
    if (options != null && typeof options !== 'object') {
      throw typeError('wrong-type', caller, `the options are ${show(options)}, but must be an object: { history }.`);
    }
    const history = options?.history ?? 0;
    if (!(Number.isFinite(history) && history >= 0)) {
      const reason = `history is ${show(history)}, but must be a finite number of seconds, 0 or more.`;
      throw rangeError('out-of-range', caller, reason, { history });
    }
    this.#history = new History(history);
  }

  /** The earliest `time` that a query may have, or `null` before the first update. */
  get earliest(): number | null {
    return this.#history.earliest;
  }

  /** The time of the last update, or `null` before the first. */
  get latest(): number | null {
    return this.#history.latest;
  }

  /** Places a tree, from the next `update` on. One tree may be placed many times. */
  add<Local = Untagged>(
    tree: Bvh<Local>,
    transform?: Mat4Like<NoInfer<Local>, World>,
  ): SceneEntry<World, Bvh<Local>, Local>;
  /** Adds a character, from the next `update` on. `transform` sets its own. One that is here already keeps its entry. */
  add<Instance extends ModelInstance<World>>(
    instance: Instance,
    transform?: Mat4Like<Untagged, World>,
  ): SceneEntry<World, Instance>;
  /** Adds a tree or a character, whichever it is. */
  add(object: Bvh | ModelInstance<World>, transform?: Mat4Like<Untagged, World>): SceneEntry<World>;
  add(object: Bvh | ModelInstance, transform?: Mat4Like): SceneEntry {
    const caller = 'SceneIndex.add';
    if (!(object instanceof Bvh || object instanceof ModelInstance)) {
      throw typeError('wrong-type', caller, `the object is ${show(object)}, but must be a Bvh or a ModelInstance.`);
    }
    if (transform !== undefined) checkMatrices(caller, 'transform', transform, 1);
    let member = this.#members.get(object);
    if (!member) {
      const order = this.#added++;
      member =
        object instanceof Bvh
          ? new PlacedTree(caller, object, order)
          : new Character(object, order, this.#history.seconds > 0);
      this.#members.set(keyOf(member), member);
      this.#list = null;
    }
    if (transform !== undefined) member.transform = transform;
    return member;
  }

  /** Takes an entry out, from the next `update` on. The history keeps it. Gives false if it was not in this scene. */
  remove(entry: SceneEntry<World>): boolean {
    if (!(entry instanceof PlacedTree || entry instanceof Character)) {
      const reason = `the entry is ${show(entry)}, but must be what add returned.`;
      throw typeError('wrong-type', 'SceneIndex.remove', reason);
    }
    if (this.#members.get(keyOf(entry)) !== entry) return false;
    this.#list = null;
    return this.#members.delete(keyOf(entry));
  }

  /**
   * Records the entries as they stand, for queries to see. Call it once a tick, after posing; a second call with the
   * same time takes the place of the first. With a history, `time` must be given, in seconds, and never goes back.
   */
  update(time?: number): void {
    const caller = 'SceneIndex.update';
    if (this.#searches > 0) {
      throw codedError(Error, 'invalid-state', caller, 'a filter may not update the scene that is asking it.');
    }
    const history = this.#history;
    this.#list ??= [...this.#members.values()];
    history.record(
      caller,
      time === undefined && history.seconds === 0 ? (history.latest ?? 0) : (time as number),
      this.#list,
    );
  }

  /** The nearest hit, or `null`, which leaves `out` as it was. */
  raycast(
    ray: RayLike<World>,
    options?: RaycastOptions & SceneQueryOptions<World>,
    out?: SceneHit<World>,
  ): SceneHit<World> | null {
    const caller = 'SceneIndex.raycast';
    const search = this.#open(caller, options);
    try {
      return search.query.beginRay(caller, ray, options) ? search.best(false, out) : null;
    } finally {
      this.#close(search);
    }
  }

  /** Every hit, nearest first. */
  raycastAll(ray: RayLike<World>, options?: RaycastOptions & SceneQueryOptions<World>): SceneHit<World>[] {
    const caller = 'SceneIndex.raycastAll';
    const search = this.#open(caller, options);
    try {
      return search.query.beginRay(caller, ray, options, true) ? search.all(false) : [];
    } finally {
      this.#close(search);
    }
  }

  /** The point of any entry that is nearest `point`, or `null` if none is within `far`. */
  closestPoint(
    point: Vec3Like<World, 'point'>,
    options?: Pick<RaycastOptions, 'far'> & SceneQueryOptions<World>,
    out?: SceneHit<World>,
  ): SceneHit<World> | null {
    const caller = 'SceneIndex.closestPoint';
    const search = this.#open(caller, options);
    try {
      return search.query.beginClosestPoint(caller, point, options) ? search.best(false, out) : null;
    } finally {
      this.#close(search);
    }
  }

  /**
   * The first touch of a sphere or a capsule that moves by `displacement`, or `null`, as `Bvh.sweep` gives it. A shape
   * slides over the seams between entries as over the edges inside one.
   */
  sweep(
    shape: SweepShape<World>,
    displacement: Vec3Like<World, 'direction'>,
    options?: ShapeOptions & SceneQueryOptions<World>,
    out?: SceneShapeHit<World>,
  ): SceneShapeHit<World> | null {
    const caller = 'SceneIndex.sweep';
    const search = this.#open(caller, options);
    try {
      return search.query.beginSweep(caller, shape, displacement, options) ? search.best(true, out) : null;
    } finally {
      this.#close(search);
    }
  }

  /** A hit for each triangle that a sphere, a capsule or a box touches, deepest first. */
  overlap(shape: OverlapShape<World>, options?: ShapeOptions & SceneQueryOptions<World>): SceneShapeHit<World>[] {
    const caller = 'SceneIndex.overlap';
    const search = this.#open(caller, options);
    try {
      return search.query.beginOverlap(caller, shape, options) ? search.all(true) : [];
    } finally {
      this.#close(search);
    }
  }

  #open(caller: string, options: SceneQueryOptions<World> | undefined): Search {
    const filter = options?.filter ?? undefined;
    if (filter !== undefined && typeof filter !== 'function') {
      throw typeError('wrong-type', caller, `filter is ${show(filter)}, but must be a function.`);
    }
    const search = Search.open(caller, filter);
    this.#searches++;
    try {
      this.#history.locate(caller, options?.time, search);
    } catch (error) {
      this.#close(search);
      throw error;
    }
    return search;
  }

  #close(search: Search): void {
    this.#searches--;
    search.close();
  }
}

const keyOf = (member: Member): object => (member.tree ? member : member.object);
