import { rangeError, typeError } from '../../errors/index.js';
import { mat4 } from '../../math/index.js';
import type { Mat4, Mat4Like, TransformParts, Untagged } from '../../types/index.js';
import { isIndex, show } from '../model/names.js';
import {
  blankParts,
  checkMatrices,
  checkTransform,
  loadAffine,
  type NodeTransform,
  readParts,
  relativeTo,
  type SpaceOptions,
  writeMatrix,
  writeParts,
  writeWorldParts,
} from '../pose/local-transforms.js';
import type { HierarchyNode, NewNode, ReparentOptions } from './hierarchy-types.js';
import { Links, WORLD } from './links.js';
import { Transforms } from './transforms.js';

/** In place of the node of a slot that has none. */
const NO_NODE = -1;

const first = /* @__PURE__ */ mat4.identity();
const second = /* @__PURE__ */ mat4.identity();

/**
 * Nodes that hang from one another, each with a translation, a rotation, a scale and a shear, in doubles. Matrices are
 * derived as they are read, and only for what has changed. Where a method takes `null` for a node, that is the world.
 * A node that is removed or unknown throws a `RangeError`, and a call that throws changes nothing.
 */
export class Hierarchy<World = Untagged> {
  readonly #links = new Links();
  readonly #transforms = new Transforms(this.#links);
  // Slots are used again and nodes are not, so memory stays flat and a removed node is never taken for a new one.
  readonly #slots = new Map<number, number>();
  readonly #nodes = [NO_NODE];
  #added = 0;

  /** How many nodes it has. */
  get size(): number {
    return this.#slots.size;
  }

  /** Whether the node was added and has not been removed. */
  has(node: HierarchyNode): boolean {
    return this.#slots.has(node);
  }

  /** Adds a node, as the last child of its parent. */
  add(node: NewNode = {}): HierarchyNode {
    checkTransform('Hierarchy.add', node, undefined);
    const slot = this.#links.add(this.#slotOrWorld('Hierarchy.add', 'parent', node.parent ?? null));
    this.#transforms.add(slot);
    writeParts(this.#transforms.locals, slot, node);
    this.#slots.set(this.#added, slot);
    this.#nodes[slot] = this.#added;
    return this.#added++;
  }

  /** Removes a node and all below it, and lists them, parents first. To keep a child, `reparent` it beforehand. */
  remove(node: HierarchyNode): HierarchyNode[] {
    return this.#links.remove(this.#slot('Hierarchy.remove', 'node', node)).map((slot) => {
      const removed = this.#nodes[slot];
      this.#slots.delete(removed);
      this.#nodes[slot] = NO_NODE;
      return removed;
    });
  }

  /**
   * Hangs a node, with all below it, from another parent. It throws a `RangeError` if that would make a cycle.
   * With `keepWorld` its local transform becomes `matrixBetween(node, parent)`, with shear if that has any, and it
   * throws where that does. The parent that it has already changes nothing.
   */
  reparent(node: HierarchyNode, parent: HierarchyNode | null, options?: ReparentOptions): void {
    const caller = 'Hierarchy.reparent';
    const slot = this.#slot(caller, 'node', node);
    const above = this.#slotOrWorld(caller, 'parent', parent);
    if (options !== undefined && typeof options !== 'object') {
      throw typeError('wrong-type', caller, `the options are ${show(options)}, but must be an object: { keepWorld }.`, {
        argument: 'options',
      });
    }
    if (above === this.#links.parent(slot)) return;
    if (this.#links.holds(slot, above)) {
      const which = slot === above ? 'itself' : `node ${parent}, which is below it`;
      throw rangeError('out-of-range', caller, `node ${node} cannot hang from ${which}. That would make a cycle.`, {
        argument: 'parent',
        value: parent,
      });
    }
    if (options?.keepWorld) this.#setDerived(caller, slot, this.#between(caller, 'the new parent', slot, above, first));
    this.#links.move(slot, above);
    this.#transforms.touch(slot);
  }

  /** The node's parent, or `null` for a root. */
  parent(node: HierarchyNode): HierarchyNode | null {
    const above = this.#links.parent(this.#slot('Hierarchy.parent', 'node', node));
    return above === WORLD ? null : this.#nodes[above];
  }

  /** The node's children, in the order that they came. Those of `null` are the roots. */
  children(node: HierarchyNode | null): HierarchyNode[] {
    return this.#links.children(this.#slotOrWorld('Hierarchy.children', 'node', node)).map((slot) => this.#nodes[slot]);
  }

  /** A copy of the parts of `localMatrix`, as they were set. */
  localTransform<Space = Untagged>(
    node: HierarchyNode<Space>,
    out?: NoInfer<TransformParts<Space, Untagged>>,
  ): TransformParts<Space, Untagged> {
    return readParts(
      this.#transforms.locals,
      this.#slot('Hierarchy.localTransform', 'node', node),
      out ?? blankParts(),
    );
  }

  /**
   * Sets parts of a node's transform, and keeps the others; what hangs from it follows. In world space they become
   * those of `mat4.decompose(worldMatrix(node))`, and a parent that is flat throws a `RangeError`.
   */
  setTransform(node: HierarchyNode, parts: NodeTransform, options?: SpaceOptions): void {
    const caller = 'Hierarchy.setTransform';
    const slot = this.#slot(caller, 'node', node);
    const transforms = this.#transforms;
    if (checkTransform(caller, parts, options)) {
      const parentWorld = transforms.worldMatrix(this.#links.parent(slot), first);
      writeWorldParts(caller, transforms.locals, slot, parentWorld, transforms.worldMatrix(slot, second), parts);
    } else {
      writeParts(transforms.locals, slot, parts);
    }
    transforms.touch(slot);
  }

  /** From the node's space to its parent's: `mat4.compose(localTransform(node))`. */
  localMatrix<Space = Untagged>(
    node: HierarchyNode<Space>,
    out?: NoInfer<Mat4<Space, Untagged>>,
  ): Mat4<Space, Untagged> {
    return this.#transforms.localMatrix(this.#slot('Hierarchy.localMatrix', 'node', node), out);
  }

  /** Sets the node's parts to those of `mat4.decompose(matrix)`. Any affine matrix will do. */
  setLocalMatrix<Space = Untagged>(node: HierarchyNode<Space>, matrix: Mat4Like<NoInfer<Space>, Untagged>): void {
    const slot = this.#slot('Hierarchy.setLocalMatrix', 'node', node);
    checkMatrices('Hierarchy.setLocalMatrix', 'matrix', matrix, 1);
    writeMatrix(this.#transforms.locals, slot, loadAffine(matrix, 0, first));
    this.#transforms.touch(slot);
  }

  /** From the node's space to the world. It is always up to date. */
  worldMatrix<Space = Untagged>(node: HierarchyNode<Space>, out?: NoInfer<Mat4<Space, World>>): Mat4<Space, World> {
    return this.#transforms.worldMatrix(this.#slot('Hierarchy.worldMatrix', 'node', node), out);
  }

  /** Sets the local transform that gives this affine `worldMatrix`. A parent that is flat throws a `RangeError`. */
  setWorldMatrix<Space = Untagged>(node: HierarchyNode<Space>, matrix: Mat4Like<NoInfer<Space>, World>): void {
    const caller = 'Hierarchy.setWorldMatrix';
    const slot = this.#slot(caller, 'node', node);
    checkMatrices(caller, 'matrix', matrix, 1);
    const parentWorld = this.#transforms.worldMatrix(this.#links.parent(slot), first);
    this.#setDerived(caller, slot, relativeTo(caller, "the node's parent", parentWorld, loadAffine(matrix, 0, second)));
    this.#transforms.touch(slot);
  }

  /**
   * From one node's space to another's. It goes by their lowest common ancestor, so whatever is above that costs no
   * digits, however far away or flat. It throws a `RangeError` if `to` is flat as seen from that ancestor.
   */
  matrixBetween<From = World, To = World>(
    from: HierarchyNode<From> | null,
    to: HierarchyNode<To> | null,
    out?: NoInfer<Mat4<From, To>>,
  ): Mat4<From, To>;
  matrixBetween(from: number | null, to: number | null, out?: Mat4): Mat4 {
    const caller = 'Hierarchy.matrixBetween';
    return this.#between(
      caller,
      'to',
      this.#slotOrWorld(caller, 'from', from),
      this.#slotOrWorld(caller, 'to', to),
      out,
    );
  }

  /**
   * Derives every world matrix that is out of date, and lists in no set order the nodes that were added, set or moved
   * since the last `update`, with all below them: what a renderer must upload. Its cost is in proportion to that list.
   */
  update(out: HierarchyNode[] = []): HierarchyNode[] {
    const changed = this.#transforms.takeChanged();
    let count = 0;
    for (let index = 0; index < changed.length; index++) {
      const slot = changed[index];
      if (this.#nodes[slot] === NO_NODE) continue;
      this.#transforms.worldMatrix(slot, first);
      out[count++] = this.#nodes[slot];
    }
    out.length = count;
    return out;
  }

  #between(caller: string, name: string, from: number, to: number, out?: Mat4): Mat4 {
    const transforms = this.#transforms;
    const ancestor = from === WORLD || to === WORLD ? WORLD : this.#links.commonAncestor(from, to);
    const down = mat4.tryInvert(transforms.matrixUpTo(to, ancestor, second), second);
    if (!down) {
      throw rangeError(
        'singular',
        caller,
        `${name}, node ${this.#nodes[to]}, is flat (a scale is zero, there or above it), ` +
          'so nothing can be measured from it.',
        { argument: name, value: this.#nodes[to] },
      );
    }
    return mat4.multiply(down, transforms.matrixUpTo(from, ancestor, first), out);
  }

  /** A product of many scales may have overflowed, and a local transform must stay finite. */
  #setDerived(caller: string, slot: number, local: Mat4): void {
    checkMatrices(caller, 'the local matrix', local, 1);
    writeMatrix(this.#transforms.locals, slot, local);
  }

  #slotOrWorld(caller: string, name: string, node: number | null): number {
    return node === null ? WORLD : this.#slot(caller, name, node);
  }

  #slot(caller: string, name: string, node: number): number {
    const slot = this.#slots.get(node);
    if (slot !== undefined) return slot;
    const fault = isIndex(node, this.#added)
      ? 'which has been removed'
      : "but must be a number that this hierarchy's add gave";
    throw rangeError('out-of-range', caller, `${name} is ${show(node)}, ${fault}.`, { argument: name, value: node });
  }
}
