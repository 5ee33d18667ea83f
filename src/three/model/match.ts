import type { Object3D } from 'three';
import type { Model } from '../../animation/index.js';
import { recordOf } from '../../animation/model/create.js';
import { vec3 } from '../../math/index.js';
import { isDrawable } from './geometry.js';
import { listObjects, nameInFile, pivotOf } from './nodes.js';

/**
 * The object under `root` that each of a model's nodes stands for. Names decide. Among nodes that share a name or have
 * none, it is the one under the same parent that is most alike, since a loader's order is not the file's.
 */
export function matchNodes(caller: string, model: Model, root: Object3D): (Object3D | undefined)[] {
  const { order } = recordOf(caller, model);
  const { objects, parents } = listObjects(root);
  const named = new Map<string, Set<number>>();
  objects.forEach((object, index) => {
    // A mesh lends its name to a node that has none.
    const names = [nameInFile(object) ?? '', object.name];
    for (const name of names) named.set(name, (named.get(name) ?? new Set()).add(index));
  });

  const ours = sumBelow(
    order,
    model.nodes.map(({ parent }) => parent),
    model.nodes.map(({ meshes }) => meshes.length),
  );
  const theirs = sumBelow(
    [...objects.keys()],
    parents,
    objects.map((object) => (isDrawable(object) ? [object.material].flat().length : 0)),
  );

  const matches: (number | undefined)[] = [];
  const taken = new Set<number>();
  for (const node of order) {
    const { name, parent, translation } = model.nodes[node];
    const inFile = [...(named.get(name) ?? [])].filter((index) => !taken.has(index));
    const unlikeness = (index: number) => [
      Number(parent < 0 ? parents[index] > 0 : parents[index] !== matches[parent]),
      Math.abs(ours[node].meshes - theirs[index].meshes),
      Math.abs(ours[node].nodes - theirs[index].nodes),
      vec3.distance(translation, objects[index].position.toArray()),
    ];
    const [best] = inFile
      .map((index) => ({ index, keys: unlikeness(index) }))
      .filter(({ keys }) => name !== '' || keys[0] === 0)
      .sort((a, b) => a.keys.map((key, at) => key - b.keys[at]).find((difference) => difference !== 0) ?? 0);
    matches[node] = best?.index;
    if (best) taken.add(best.index);
  }
  // The node above an object with a pivot has that object's transform.
  const owners = objects.map((object, index) =>
    objects[index + 1] && pivotOf(objects[index + 1]) ? objects[index + 1] : object,
  );
  return Array.from(matches, (index) => (index === undefined ? undefined : owners[index]));
}

/** How many nodes and meshes each node has at or below it. `order` lists parents first. */
function sumBelow(order: ArrayLike<number>, parents: readonly number[], meshCounts: readonly number[]) {
  const sums = meshCounts.map((meshes) => ({ nodes: 1, meshes }));
  for (const node of Array.from(order).reverse()) {
    const above = sums[parents[node]];
    if (!above) continue;
    above.nodes += sums[node].nodes;
    above.meshes += sums[node].meshes;
  }
  return sums;
}
