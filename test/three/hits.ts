import { Raycaster, Vector3 } from 'three';

/** Seeded rays from all round a box, at points inside it. */
export function aimAt(box, count) {
  let state = 1;
  const random = () => {
    state = (Math.imul(state, 1664525) + 1013904223) >>> 0;
    return state / 2 ** 32;
  };
  const size = box.getSize(new Vector3());
  const within = (spread) =>
    new Vector3(random(), random(), random())
      .subScalar(0.5)
      .multiply(size)
      .multiplyScalar(spread)
      .add(box.getCenter(new Vector3()));
  return Array.from({ length: count }, () => {
    const origin = within(4);
    return new Raycaster(origin, within(0.8).sub(origin).normalize());
  });
}

/** three.js's own hits. It keeps the bounding sphere of a skinned mesh's first pose, so that is renewed. */
export function hitsByThree(object, raycasters) {
  object.traverse((mesh) => mesh.isSkinnedMesh && mesh.computeBoundingSphere());
  return hitsOn(object, raycasters);
}

export const hitsOn = (object, raycasters) =>
  raycasters.map((raycaster) => raycaster.intersectObject(object).map((hit) => ({ ...hit, object: hit.object.name })));
