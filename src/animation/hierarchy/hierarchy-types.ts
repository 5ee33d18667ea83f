import type { Untagged } from '../../types/index.js';
import type { SpaceTag } from '../../types/tags.js';
import type { NodeTransform } from '../pose/local-transforms.js';

/**
 * A node of a `Hierarchy`: a whole number, counted from 0 as nodes are added and never given out again. Give it a
 * `Space`, and its matrices carry that.
 */
export type HierarchyNode<Space = Untagged> = number & SpaceTag<'node', Space, Untagged>;

/** What `Hierarchy.add` takes: a parent, and a transform from the node to it. A part that is left out does nothing. */
export interface NewNode extends NodeTransform {
  /** Without one, the node is a root. */
  readonly parent?: HierarchyNode | null;
}

/** What `Hierarchy.reparent` takes. */
export interface ReparentOptions {
  /** Whether the node stays where it is in the world. Unless it is true, it keeps its local transform and so moves. */
  readonly keepWorld?: boolean;
}
