import type { Box, CapsuleLike } from '../../types/shapes.js';
import type { Untagged } from '../../types/tags.js';
import { empty } from './values.js';

/** The smallest box that holds a capsule. An empty capsule gives an empty box. */
export function fromCapsule<Space = Untagged>(
  capsule: CapsuleLike<Space>,
  out?: NoInfer<Box<Space>>,
): Box<NoInfer<Space>>;
export function fromCapsule({ start, end, radius }: CapsuleLike, out: Box = empty()): Box {
  if (radius < 0) return empty(out);
  for (let axis = 0; axis < 3; axis++) {
    const greatest = Math.max(start[axis], end[axis]);
    out.min[axis] = Math.min(start[axis], end[axis]) - radius;
    out.max[axis] = greatest + radius;
  }
  return out;
}
