// Rays at a crowd with three-mesh-bvh at its best: a tree of the characters, one tree for all the copies of a rigid mesh,
// and for each skinned mesh a tree that is refitted only when a ray reaches its box.
import { Box3, BufferGeometry, DoubleSide, Matrix4, Mesh, Raycaster, Vector3 } from 'three';
import { MeshBVH, ObjectBVH, SkinnedMeshBVH } from 'three-mesh-bvh';

const [box, matrix, point] = [new Box3(), new Matrix4(), new Vector3()];

/** For each bone, the box of the vertices that it moves, in its own space. */
function findBoneBoxes({ geometry: { attributes }, skeleton }) {
  const boxes = new Map();
  for (let at = 0; at < attributes.skinWeight.count * 4; at++) {
    if (attributes.skinWeight.getComponent(at >> 2, at & 3) === 0) continue;
    const bone = attributes.skinIndex.getComponent(at >> 2, at & 3);
    point.fromBufferAttribute(attributes.position, at >> 2).applyMatrix4(skeleton.boneInverses[bone]);
    boxes.set(bone, (boxes.get(bone) ?? new Box3()).expandByPoint(point));
  }
  return [...boxes];
}

/** Gives a function that casts rays at the crowd as it was last posed, and gives their distances. */
export function createCaster({ members }) {
  const shared = new Map();
  let frame = 0;

  function prepare(mesh) {
    const { geometry, isSkinnedMesh } = mesh;
    mesh.material.side = DoubleSide;
    geometry.computeBoundingBox();
    if (!shared.has(geometry)) shared.set(geometry, isSkinnedMesh ? findBoneBoxes(mesh) : new MeshBVH(geometry));
    // Each copy orders the triangles in its own way, so none may reorder the geometry that they share.
    const tree = isSkinnedMesh ? new SkinnedMeshBVH(mesh, { indirect: true }) : shared.get(geometry);
    return { mesh, tree, bounds: new Box3(), fitted: -1, entry: 0 };
  }

  function bound({ mesh, bounds }) {
    if (!mesh.isSkinnedMesh) return bounds.copy(mesh.geometry.boundingBox).applyMatrix4(mesh.matrixWorld);
    bounds.makeEmpty();
    for (const [bone, own] of shared.get(mesh.geometry))
      bounds.union(box.copy(own).applyMatrix4(mesh.skeleton.bones[bone].matrixWorld));
    return bounds;
  }

  const characters = members.map((member) => {
    const targets = member.getObjectsByProperty('isMesh', true).map(prepare);
    const character = new Mesh(Object.assign(new BufferGeometry(), { boundingBox: new Box3() }));
    character.measure = () => {
      const whole = character.geometry.boundingBox.makeEmpty();
      for (const target of targets) whole.union(bound(target));
    };
    character.raycast = (raycaster, hits) => {
      const { ray } = raycaster;
      for (const target of targets)
        target.entry = ray.intersectBox(target.bounds, point) ? point.distanceTo(ray.origin) : Infinity;
      for (const target of targets.filter(({ entry }) => entry < Infinity).sort((a, b) => a.entry - b.entry)) {
        if (hits.some(({ distance }) => distance < target.entry)) break;
        if (target.mesh.isSkinnedMesh && target.fitted !== frame) target.tree.refit();
        target.fitted = frame;
        target.tree.raycastObject3D(target.mesh, raycaster, hits);
      }
    };
    character.measure();
    return character;
  });
  const tree = new ObjectBVH(characters, { matrixWorld: matrix });
  const raycaster = Object.assign(new Raycaster(), { firstHitOnly: true });

  return (rays) => {
    frame++;
    for (const character of characters) character.measure();
    tree.refit();
    return rays.map(({ origin, direction }) => {
      raycaster.ray.origin.fromArray(origin);
      raycaster.ray.direction.fromArray(direction);
      return tree.raycast(raycaster)[0]?.distance ?? Infinity;
    });
  };
}
