import { type Camera, Color, type ColorRepresentation, type Intersection, Object3D, type Raycaster } from 'three';
import { type Model, ModelInstance } from '../../animation/index.js';
import { show } from '../../animation/model/names.js';
import { rigOf } from '../../animation/model/rig.js';
import { rangeError, typeError } from '../../errors/index.js';
import { convert, type ModelFromThreeOptions } from '../model/from-three.js';
import type { ThreeSource } from '../model/nodes.js';
import { Drawing, type Member, type Subject } from './drawing.js';
import { raycastMembers } from './hits.js';
import { type CrowdLevel, readLevels, simplify } from './levels.js';
import { checkCapacity, LARGEST_SIDE } from './limits.js';
import { RecordLayout } from './records.js';
import type { ShaderInputs, Shading } from './shading.js';

/** What `new ThreeCrowd` takes. */
export interface ThreeCrowdOptions extends ModelFromThreeOptions {
  /** The most members at one time, 1,000 unless given. */
  readonly capacity?: number;
  /** Simpler meshes for distant members. meshoptimizer is loaded only if there are any. */
  readonly levels?: readonly CrowdLevel[];
}

/** An object that follows a joint, from inside a holder that takes the joint's matrix. */
interface Hold {
  readonly member: ModelInstance;
  readonly node: number;
  readonly holder: Object3D;
  readonly formerParent: Object3D | null;
}

/** The crowd that holds each held object. */
const holders = /* @__PURE__ */ new WeakMap<Object3D, CrowdObject>();

/** The whole texture is uploaded in each frame, so a larger capacity is taken up only as members come. */
const FIRST_ROOM = 1024;

/** What the `ThreeCrowd` of either renderer is. */
export abstract class CrowdObject extends Object3D {
  /** What `modelFromThree` gives for the source. Every member is an instance of it. */
  readonly model: Model;
  readonly capacity: number;
  /** Resolves when the `levels` have been made. Until then, every member is drawn in full. */
  readonly ready: Promise<void>;
  readonly #subject: Subject;
  readonly #createShading: (inputs: ShaderInputs) => Shading;
  readonly #members = new Map<ModelInstance, Member>();
  readonly #holds = new Map<Object3D, Hold>();
  /** The meshes that the source had hidden, as a new member has. */
  readonly #hidden: number[];
  #lists: { readonly members: readonly Member[]; readonly instances: readonly ModelInstance[] } | undefined;
  #drawing: Drawing | undefined;

  /** @internal */
  constructor(
    source: ThreeSource,
    options: ThreeCrowdOptions | undefined,
    createShading: (inputs: ShaderInputs) => Shading,
  ) {
    super();
    const { capacity = 1000, levels = [], onWarning } = options ?? {};
    if (!(Number.isInteger(capacity) && capacity >= 1)) {
      throw rangeError(
        'out-of-range',
        'ThreeCrowd',
        `the capacity is ${show(capacity)}, but must be a whole number, 1 or more.`,
        { capacity },
      );
    }
    const conversion = convert('ThreeCrowd', source, { onWarning, showAll: true });
    const { model, pieces, tree } = conversion;
    const layout = new RecordLayout(model);
    checkCapacity(capacity, layout.size, LARGEST_SIDE);
    const subject: Subject = {
      ...conversion,
      layout,
      capacity,
      levels: readLevels(levels),
      replaced: new Map(),
      simplified: [],
    };
    this.model = model;
    this.capacity = capacity;
    this.castShadow = pieces.some(({ object }) => object.castShadow);
    this.receiveShadow = pieces.some(({ object }) => object.receiveShadow);
    this.#subject = subject;
    this.#createShading = createShading;

    const hidden: boolean[] = [];
    tree.objects.forEach((object, node) => {
      hidden[node] =
        object !== tree.root && ((!object.visible && !model.nodes[node].hidden) || hidden[tree.parents[node]]);
    });
    this.#hidden = layout.meshes.filter(({ node }) => hidden[node]).map(({ index }) => index);
    this.#makeRoom(0);
    this.ready = this.#simplify();
  }

  /** The members, in the order in which they came. The array is never changed, so despawning in a loop is safe. */
  get members(): readonly ModelInstance[] {
    return this.#list().instances;
  }

  /** Adds a member, at rest at the crowd's origin. Its `transform` is in the crowd's space. It throws if the crowd is full. */
  spawn(): ModelInstance {
    const { capacity } = this;
    if (this.#members.size >= capacity) {
      const reason = `the crowd is full, at its capacity of ${capacity}. Despawn a member, or give a larger capacity.`;
      throw rangeError('too-large', 'ThreeCrowd.spawn', reason, { capacity });
    }
    const instance = new ModelInstance(this.model);
    for (const mesh of this.#hidden) instance.meshes[mesh].visible = false;
    this.#members.set(instance, { instance, tint: new Color(1, 1, 1), index: 0, seen: true, distance: 0 });
    this.#lists = undefined;
    return instance;
  }

  /** Removes a member, and releases what it holds. Gives whether it was one. */
  despawn(member: ModelInstance): boolean {
    for (const [object, hold] of this.#holds) if (hold.member === member) this.release(object);
    this.#lists = undefined;
    return this.#members.delete(member);
  }

  /** Multiplies the colour of all a member's materials. White, as at first, changes nothing. */
  setTint(member: ModelInstance, color: ColorRepresentation): void {
    const caller = 'ThreeCrowd.setTint';
    const { tint } = this.#find(caller, member);
    // three.js leaves a colour as it was when it cannot read the new one.
    const given = new Color(Number.NaN, 0, 0).set(color);
    if (Number.isNaN(color) || !Number.isFinite(given.r + given.g + given.b)) {
      throw typeError(
        'wrong-type',
        caller,
        `${show(color)} is no colour. Give a Color, a number such as 0xff8000, or CSS's text.`,
      );
    }
    tint.copy(given);
  }

  /**
   * Makes an object follow a member's joint, until `release`. It leaves its parent meanwhile, and its own position,
   * rotation and scale are measured from the joint.
   */
  hold(member: ModelInstance, joint: string | number, object: Object3D): void {
    const caller = 'ThreeCrowd.hold';
    this.#find(caller, member);
    const node = rigOf(caller, this.model).nodeNames.find(caller, joint);
    if (!object?.isObject3D)
      throw typeError('wrong-type', caller, `needs an Object3D to hold, but got ${show(object)}.`);
    if (object.getObjectById(this.id)) throw rangeError('invalid-state', caller, 'a member cannot hold its own crowd.');
    holders.get(object)?.release(object);
    holders.set(object, this);
    const hold = { member, node, holder: new Object3D(), formerParent: object.parent };
    hold.holder.matrixAutoUpdate = false;
    this.#holds.set(object, hold);
    this.add(hold.holder.add(object));
    follow(hold);
  }

  /** Gives a held object back to the parent that it had, if any, with its own transform. Gives whether it was held. */
  release(object: Object3D): boolean {
    const hold = this.#holds.get(object);
    if (!hold) return false;
    // The user may have moved it elsewhere already, as `scene.attach` does to drop it where it is.
    if (object.parent === hold.holder) {
      object.removeFromParent();
      hold.formerParent?.add(object);
    }
    hold.holder.removeFromParent();
    holders.delete(object);
    return this.#holds.delete(object);
  }

  /**
   * Hands the members' poses to the renderer: call it once a frame, after posing them and moving the camera. Members
   * are culled for this camera, and take their level from it. Lights and other cameras still draw them all.
   */
  update(camera?: Camera): void {
    const caller = 'ThreeCrowd.update';
    if (camera !== undefined && !camera?.isCamera)
      throw typeError('wrong-type', caller, `needs a Camera, but got ${show(camera)}.`);
    const { members } = this.#list();
    if (members.some(({ instance }) => instance.skinning !== 'linear')) {
      throw rangeError(
        'unsupported',
        caller,
        "a member's skinning is 'dual-quaternion', but a crowd is drawn with 'linear' only.",
      );
    }
    this.updateWorldMatrix(true, false);
    this.#makeRoom(members.length).update(members, camera);
    for (const hold of this.#holds.values()) follow(hold);
  }

  /** What a `Raycaster` calls. Each of its hits on a member is a `CrowdIntersection`. */
  override raycast(raycaster: Raycaster, intersects: Intersection[]): void {
    raycastMembers(this, this.#list().members, this.#subject, this.#drawing?.records, raycaster, intersects);
  }

  /**
   * Frees the geometries, materials and textures that the crowd made, and its model's memory. Those of the source are
   * the caller's. As with three.js's own objects, using it again, by `update`, makes them again.
   */
  dispose(): void {
    this.#drawing?.dispose();
    this.#drawing = undefined;
    this.model.dispose();
    // The types of the oldest three.js have no such event.
    this.dispatchEvent({ type: 'dispose' } as never);
  }

  /** It throws, and so does cloning a scene that holds a crowd. */
  override clone(): never {
    const reason = 'a crowd cannot be cloned. Take it out of what you clone, and make another from the same source.';
    throw rangeError('unsupported', 'ThreeCrowd.clone', reason);
  }

  #list() {
    this.#lists ??= { members: [...this.#members.values()], instances: [...this.#members.keys()] };
    return this.#lists;
  }

  #find(caller: string, instance: ModelInstance): Member {
    const member = this.#members.get(instance);
    if (member) return member;
    throw rangeError(
      'wrong-model',
      caller,
      'this is no member of the crowd: its spawn did not give it, or it was despawned.',
    );
  }

  #makeRoom(count: number): Drawing {
    if (this.#drawing && count <= this.#drawing.room) return this.#drawing;
    const room = Math.min(this.capacity, Math.max(FIRST_ROOM, 2 ** Math.ceil(Math.log2(count))));
    const drawing = new Drawing(this, this.#subject, room, this.#createShading);
    this.#drawing?.dispose();
    this.#drawing = drawing;
    return drawing;
  }

  async #simplify(): Promise<void> {
    const subject = this.#subject;
    if (subject.levels.length > 0) subject.simplified = await simplify(this.model.meshes, subject.levels);
  }
}

function follow({ member, node, holder }: Hold): void {
  member.worldMatrix(node, holder.matrix.elements);
  holder.updateMatrixWorld(true);
}
