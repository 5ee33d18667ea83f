import { Matrix4, Object3D, type Vector3 } from 'three';
import { show } from '../../animation/model/names.js';
import { typeError } from '../../errors/index.js';

/** The objects under one root, numbered as a model's nodes, parents first. */
export interface ObjectTree {
  readonly root: Object3D;
  /** An object with a pivot comes after two that stand in for its transform. */
  readonly objects: readonly Object3D[];
  readonly parents: readonly number[];
  /** The node of every object, doubled bones among them. */
  readonly nodes: ReadonlyMap<Object3D, number>;
}

/** A loader's result, or the object itself, as `FBXLoader` gives it. */
export type ThreeSource = Object3D | { readonly scene: Object3D; readonly animations?: Object3D['animations'] };

const IDENTITY = /* @__PURE__ */ new Matrix4();

export function rootOf(caller: string, source: ThreeSource): Object3D {
  const root = (source as { scene?: Object3D })?.scene ?? (source as Object3D);
  if (root?.isObject3D) return root;
  const hint = source instanceof Promise ? ' This is a promise: await it first.' : '';
  throw typeError('wrong-type', caller, `needs an Object3D or { scene, animations }, but got ${show(source)}.${hint}`);
}

export function listObjects(root: Object3D): ObjectTree {
  const objects: Object3D[] = [];
  const parents: number[] = [];
  const nodes = new Map<Object3D, number>();
  for (const stack = [root]; stack.length > 0; ) {
    const object = stack.pop() as Object3D;
    let parent = nodes.get(object.parent as Object3D) ?? -1;
    if (parent >= 0 && doubles(object, objects[parent])) {
      nodes.set(object, parent);
    } else {
      for (const above of splitAtPivot(object)) {
        parents.push(parent);
        parent = objects.push(above) - 1;
      }
      nodes.set(object, objects.push(object) - 1);
      parents.push(parent);
    }
    for (const child of object.children.toReversed()) stack.push(child);
  }
  return { root, objects, parents, nodes };
}

/** The point that an object turns and scales about, unless that is its origin, as it always is in an older three.js. */
export function pivotOf({ pivot, matrixAutoUpdate }: Object3D): Vector3 | null {
  return matrixAutoUpdate && pivot && pivot.lengthSq() > 0 ? pivot : null;
}

/** A move by the pivot, and then the object's own transform, which takes its tracks as they are. The object moves back. */
function splitAtPivot(object: Object3D): Object3D[] {
  const pivot = pivotOf(object);
  if (!pivot) return [];
  const [offset, turning] = [new Object3D(), new Object3D()];
  offset.position.copy(pivot);
  turning.name = `${nameInFile(object) ?? object.name} pivot`;
  turning.position.copy(object.position);
  turning.rotation.order = object.rotation.order;
  turning.quaternion.copy(object.quaternion);
  turning.scale.copy(object.scale);
  return [offset, turning];
}

/** `FBXLoader` gives a bone once for each skin that uses it, each copy inside the last. */
function doubles(object: Object3D, parent: Object3D): boolean {
  const { originalName } = object.userData;
  if (originalName === undefined || originalName !== parent.userData.originalName) return false;
  return 'isBone' in object && 'isBone' in parent && localMatrix(object).equals(IDENTITY);
}

/** From an object's node to that node's parent. */
export function localMatrix(object: Object3D): Matrix4 {
  const pivot = pivotOf(object);
  if (pivot) return new Matrix4().makeTranslation(pivot.clone().negate());
  return object.matrixAutoUpdate
    ? new Matrix4().compose(object.position, object.quaternion, object.scale)
    : object.matrix;
}

/** The loaders strip names of what a track's name cannot hold, and keep the file's own beside them. */
export function nameInFile(object: Object3D): string | undefined {
  return [object.userData.name, object.userData.originalName].find((name) => typeof name === 'string');
}
