import type { Model } from '../model/model-types.js';
import type { HumanoidBones } from './bones.js';
import { changes } from './clues.js';
import { searchFigure } from './find.js';
import { findFlesh, Tree } from './skeleton.js';

/**
 * The joint that carries a model over the ground: the highest above the hips that any clip moves, or else the hips. In
 * what is no humanoid, the lowest node that holds all its flesh stands for the hips. It is −1 if there is no such node.
 */
export function rootMotionJoint(caller: string, model: Model, bones?: HumanoidBones): number {
  const found = bones ? { bones } : searchFigure(caller, model);
  const tree = new Tree(model.nodes.map(({ parent }) => parent));
  const moved = new Set<number>();
  for (const channel of model.clips.flatMap(({ channels }) => channels)) {
    const { node, path } = channel;
    if ('bones' in found && !tree.holds(node, found.bones.hips)) continue;
    if ((path === 'translation' || path === 'rotation') && !moved.has(node) && changes(channel)) moved.add(node);
  }

  // Feet that hang from the root, and not from the legs, must travel too.
  const parts =
    'bones' in found ? Object.values(found.bones) : findFlesh(model).flatMap((middle, node) => (middle ? node : []));
  const [first] = tree.order.filter((node) => moved.has(node));
  const fork = tree.fork(parts.length > 0 ? parts : [...moved]);
  const hips = fork >= 0 ? fork : 'bones' in found ? found.bones.hips : (first ?? -1);
  return hips < 0 ? -1 : (tree.path(-1, hips).find((node) => moved.has(node)) ?? hips);
}
