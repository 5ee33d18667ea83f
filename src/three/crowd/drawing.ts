import { Box3, type Camera, type Color, type Material, type Object3D, Sphere } from 'three';
import type { ModelInstance } from '../../animation/index.js';
import type { Conversion } from '../model/from-three.js';
import type { Drawable } from '../model/geometry.js';
import { type Attributes, Batch, type BatchSource, copyAttributes, skinAttributes } from './batch.js';
import type { CrowdLevel } from './levels.js';
import { checkCapacity, checkMorphs, largestSideOn } from './limits.js';
import { packMorphs } from './morphs.js';
import { AS_GIVEN, HIDDEN, MIRRORED, type RecordLayout, Records } from './records.js';
import type { ShaderInputs, Shading } from './shading.js';
import { Sight } from './sight.js';

/** A member, and what the last frame found of it. */
export interface Member {
  readonly instance: ModelInstance;
  readonly tint: Color;
  index: number;
  seen: boolean;
  distance: number;
}

/** What a crowd draws, which lasts through `dispose`. */
export interface Subject extends Conversion {
  readonly layout: RecordLayout;
  readonly capacity: number;
  readonly levels: readonly CrowdLevel[];
  /** The materials that the user has put on the crowd's own meshes. */
  readonly replaced: Map<number, Material>;
  /** Each mesh's indices at each level, once they are made. */
  simplified: readonly Uint32Array[][];
}

/** The material that a mesh has now, which need not be the one that it had when the crowd was made. */
export function materialOf({ pieces, replaced }: Subject, mesh: number): Material {
  const { object, materialIndex } = pieces[mesh];
  return replaced.get(mesh) ?? (Array.isArray(object.material) ? object.material[materialIndex] : object.material);
}

const farthestFirst = (a: Member, b: Member) => b.distance - a.distance;

/** Everything of a crowd's that a renderer holds, with room for a fixed number of members. */
export class Drawing {
  readonly room: number;
  readonly records: Records;
  readonly #crowd: Object3D;
  readonly #subject: Subject;
  readonly #inputs: ShaderInputs;
  readonly #shading: Shading;
  readonly #sources: BatchSource[];
  /** The model's mesh that each of a member's meshes is a copy of, and its matrix, or −1 with a skin. */
  readonly #meshOf: Int32Array;
  readonly #matrixOf: Int32Array;
  /** For each mesh, two a level: as it is, and mirrored. Each is made when it is first needed. */
  readonly #batches: (Batch | undefined)[];
  readonly #batchesPerMesh: number;
  /** The posed view of each of the user's materials, and of each that has overridden the scene's. */
  readonly #materials = new Map<Material, Material>();
  readonly #overrides = new Map<Material, Material>();
  readonly #checked = new WeakSet<object>();
  readonly #sight = new Sight();
  readonly #bounds = { boundingBox: new Box3(), boundingSphere: new Sphere() };

  constructor(crowd: Object3D, subject: Subject, room: number, createShading: (inputs: ShaderInputs) => Shading) {
    const { model, pieces, layout, capacity, levels } = subject;
    const { places } = layout.palette;
    const morphs = packMorphs(model, layout);
    this.room = room;
    this.#crowd = crowd;
    this.#subject = subject;
    this.records = new Records(layout, room, capacity);
    this.#inputs = {
      records: this.records.texture,
      recordSize: layout.size,
      transformAt: layout.transformAt,
      morphs: morphs?.texture ?? null,
    };
    this.#shading = createShading(this.#inputs);
    const indices = new Map(model.meshes.map((mesh, index) => [mesh, index]));
    this.#meshOf = Int32Array.from(layout.meshes, ({ source }) => indices.get(source) as number);
    this.#matrixOf = Int32Array.from(layout.meshes, ({ skin, entry }) => (skin === null ? places[entry] : -1));
    this.#batchesPerMesh = (levels.length + 1) * 2;
    this.#batches = Array.from({ length: pieces.length * this.#batchesPerMesh });

    const shared = new Map<Drawable, Attributes>();
    this.#sources = model.meshes.map((mesh, index) => {
      const { object } = pieces[index];
      const copies = layout.meshes.filter(({ source }) => source === mesh);
      const { skin = null, entry, node } = copies[0] ?? {};
      const attributes = shared.get(object) ?? {
        ...copyAttributes(object.geometry),
        ...(skin !== null && skinAttributes(mesh, places.subarray(entry))),
      };
      shared.set(object, attributes);
      return { mesh, attributes, room: room * copies.length, morphBlock: morphs?.blocks.get(node) ?? -1 };
    });
    for (const mesh of pieces.keys()) this.#createBatch(mesh, 0, AS_GIVEN);
  }

  update(members: readonly Member[], camera: Camera | undefined): void {
    const { pieces, levels } = this.#subject;
    const crowd = this.#crowd;
    const { records } = this;
    const { boundingBox, boundingSphere } = this.#bounds;
    const sight = this.#sight;
    sight.aim(camera, crowd.matrixWorld, crowd.frustumCulled);
    const blends = pieces.some((_, mesh) => materialOf(this.#subject, mesh).transparent);
    for (let index = 0; index < members.length; index++) {
      const member = members[index];
      records.write(member.instance, member.tint, index);
      member.index = index;
      member.seen = sight.sees(records.corners, index * 6);
      if (blends || levels.length > 0) member.distance = sight.distanceTo(records.corners, index * 6);
    }
    records.enclose(members.length, boundingBox).getBoundingSphere(boundingSphere);
    records.texture.needsUpdate = true;

    const ordered = blends ? members.toSorted(farthestFirst) : members;
    for (const batch of this.#batches) batch?.clear();
    for (const member of ordered) if (member.seen) this.#list(member);
    for (const member of ordered) if (!member.seen) this.#list(member);
    this.#finish();
  }

  dispose(): void {
    for (const batch of this.#batches) batch?.object.removeFromParent().geometry.dispose();
    for (const material of [...this.#materials.values(), ...this.#overrides.values()]) material.dispose();
    this.records.dispose();
    this.#inputs.morphs?.dispose();
  }

  /** Closes each batch's list, and gives it the crowd's settings. */
  #finish(): void {
    const { pieces } = this.#subject;
    const crowd = this.#crowd;
    // Where the user has chosen among the meshes, the crowd's switch is for those that were chosen.
    const allCast = !pieces.some(({ object }) => object.castShadow);
    const allReceive = !pieces.some(({ object }) => object.receiveShadow);
    this.#batches.forEach((batch, at) => {
      if (!batch) return;
      batch.finish();
      const { object: original } = pieces[Math.floor(at / this.#batchesPerMesh)];
      batch.object.castShadow = crowd.castShadow && (allCast || original.castShadow);
      batch.object.receiveShadow = crowd.receiveShadow && (allReceive || original.receiveShadow);
      batch.object.renderOrder = crowd.renderOrder + original.renderOrder;
      batch.object.layers.mask = crowd.layers.mask;
    });
  }

  /** Adds each of a member's meshes to its batch. */
  #list({ index, seen, distance }: Member): void {
    const { levels, simplified } = this.#subject;
    let level = 0;
    while (simplified.length > 0 && level < levels.length && distance >= levels[level].distance) level++;
    const meshOf = this.#meshOf;
    const matrixOf = this.#matrixOf;
    const batches = this.#batches;
    const { windings } = this.records;
    const perMesh = this.#batchesPerMesh;
    for (let drawn = 0, at = index * meshOf.length; drawn < meshOf.length; drawn++, at++) {
      const winding = windings[at];
      if (winding === HIDDEN) continue;
      const batch =
        batches[meshOf[drawn] * perMesh + level * 2 + winding] ?? this.#createBatch(meshOf[drawn], level, winding);
      batch.add(index, matrixOf[drawn], seen);
    }
  }

  #createBatch(mesh: number, level: number, winding: number): Batch {
    const { object: original, corners } = this.#subject.pieces[mesh];
    const source = this.#sources[mesh];
    const indices = this.#subject.simplified[mesh]?.[level - 1] ?? corners;
    const batch = new Batch(
      source,
      indices,
      winding === MIRRORED && source.mesh.mode === 'triangles',
      (renderer, camera) => {
        this.#check(renderer);
        return this.#sight.covers(camera);
      },
    );
    // By these a renderer sorts it, and `Box3.setFromObject` measures the crowd.
    const object = Object.assign(batch.object, this.#bounds, { name: original.name });
    const posed = (material: Material) => this.#pose(material, false);
    const present = () => materialOf(this.#subject, mesh);
    Object.defineProperty(object, 'material', {
      get: () => {
        const override = this.#shading.overrideFor?.(object, present());
        return override ? this.#pose(override, true) : posed(present());
      },
      set: (material: Material) => {
        const known = [...this.#materials, ...this.#overrides].find(([, view]) => view === material);
        this.#subject.replaced.set(mesh, known?.[0] ?? material);
      },
    });
    Object.assign(object, this.#shading.shadowsFor?.(original, posed));
    this.#crowd.add(object);
    object.updateMatrixWorld();
    this.#batches[mesh * this.#batchesPerMesh + level * 2 + winding] = batch;
    return batch;
  }

  #pose(source: Material, overrides: boolean): Material {
    const views = overrides ? this.#overrides : this.#materials;
    let posed = views.get(source);
    if (!posed) {
      posed = this.#shading.pose(source, overrides);
      views.set(source, posed);
    }
    return posed;
  }

  #check(renderer: object): void {
    if (this.#checked.has(renderer)) return;
    this.#shading.check(renderer);
    const side = largestSideOn(renderer as { getContext(): unknown });
    if (side === undefined) return;
    checkCapacity(this.#subject.capacity, this.#inputs.recordSize, side);
    checkMorphs(this.#inputs, side);
    this.#checked.add(renderer);
  }
}
