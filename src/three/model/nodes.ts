import { Matrix4, type Object3D } from 'three';
import { show } from '../../animation/model/names.js';
import { typeError } from '../../errors/index.js';

/** The objects under one root, numbered as a model's nodes, parents first. */
export interface ObjectTree {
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
    const parent = nodes.get(object.parent as Object3D) ?? -1;
    if (parent >= 0 && doubles(object, objects[parent])) {
      nodes.set(object, parent);
    } else {
      nodes.set(object, objects.push(object) - 1);
      parents.push(parent);
    }
    for (const child of object.children.toReversed()) stack.push(child);
  }
  return { objects, parents, nodes };
}

/** `FBXLoader` gives a bone once for each skin that uses it, each copy inside the last. */
function doubles(object: Object3D, parent: Object3D): boolean {
  const { originalName } = object.userData;
  if (originalName === undefined || originalName !== parent.userData.originalName) return false;
  return 'isBone' in object && 'isBone' in parent && localMatrix(object).equals(IDENTITY);
}

export function localMatrix(object: Object3D): Matrix4 {
  return object.matrixAutoUpdate
    ? new Matrix4().compose(object.position, object.quaternion, object.scale)
    : object.matrix;
}

/** The loaders strip names of what a track's name cannot hold, and keep the file's own beside them. */
export function nameInFile(object: Object3D): string | undefined {
  return [object.userData.name, object.userData.originalName].find((name) => typeof name === 'string');
}
