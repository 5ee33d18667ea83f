import * as THREE from 'three';

/** A floor in the sun, and a camera: nothing here is Trihedron's. */
export function createStage(): { scene: THREE.Scene; camera: THREE.PerspectiveCamera } {
  const scene = new THREE.Scene();
  scene.background = new THREE.Color(0xcfe3f5);
  scene.fog = new THREE.Fog(0xcfe3f5, 30, 110);
  const floor = new THREE.Mesh(new THREE.CircleGeometry(300), new THREE.MeshStandardMaterial({ color: 0xc9c2a8 }));
  floor.rotateX(-Math.PI / 2).receiveShadow = true;
  const sun = new THREE.DirectionalLight(0xfff4e0, 2.5);
  sun.position.set(-40, 50, 25);
  sun.castShadow = true;
  sun.shadow.mapSize.set(2048, 2048);
  sun.shadow.normalBias = 0.05;
  Object.assign(sun.shadow.camera, { left: -48, right: 48, top: 48, bottom: -48 });
  scene.add(floor, sun, new THREE.HemisphereLight(0xcfe3f5, 0x807860, 1.5));
  const camera = new THREE.PerspectiveCamera(40, 1, 0.5, 400);
  camera.position.set(0, 9, 53);
  return { scene, camera };
}
