import * as THREE from 'three';
import { GLTFLoader } from 'three/addons/loaders/GLTFLoader.js';
import { clone } from 'three/addons/utils/SkeletonUtils.js';
import { color, Fn, positionLocal, positionPrevious, vec3, velocity } from 'three/tsl';
import { MeshLambertNodeMaterial } from 'three/webgpu';
import { poseWithMixer } from '../../support/three.js';
import { createArm } from '../../three/arm.js';
import { capture, countChanges, createRenderer, createStage, crowdClassOf, sideBySide } from './stage.js';

export const revision = () => THREE.REVISION;

const renderers = {};
const rendererOf = (kind) => (renderers[kind] ??= createRenderer(kind));
const load = (file) => (file === 'arm' ? createArm() : new GLTFLoader().loadAsync(`/${file}`));
const drawnBy = (object) => object.getObjectsByProperty('isObject3D', true).filter(({ geometry }) => geometry);
/** three.js's shadow shader gives a point no size, so even a clone's points have other shadows in each run. */
const castsShadow = ({ isPoints }) => !isPoints;

/** Plain, tinted, mirrored, squashed with its last mesh hidden, and out of view toward the directional light. */
const CAST = [
  { x: -1.7, turn: 0.4, scale: [1, 1, 1] },
  { x: -0.6, turn: -0.9, scale: [1, 1, 1], tint: 0xff8040 },
  { x: 0.6, turn: 0.5, scale: [-1, 1, 1] },
  { x: 1.7, turn: -0.3, scale: [1.3, 0.6, 0.8], hides: true },
  { x: 4.9, turn: 0, scale: [1, 1.4, 1] },
];

/** The same characters twice, under the same transform: as a crowd, and as clones with a mixer each. */
function populate(kind, source, options) {
  // A track finds a node that has no name by its uuid, which a clone does not keep.
  source.scene.traverse((object) => Object.assign(object, { name: object.name || object.uuid }));
  const bounds = new THREE.Box3().setFromObject(source.scene, true);
  const size = 1.4 / Math.max(...bounds.getSize(new THREE.Vector3()));
  const crowd = new (crowdClassOf(kind))(source, { capacity: 8, ...options });
  crowd.castShadow = crowd.receiveShadow = true;
  const clones = new THREE.Group();
  for (const group of [crowd, clones]) group.rotation.y = group.position.z = -0.1;

  const first = crowd.spawn();
  CAST.forEach(({ x, turn, scale, tint, hides }, index) => {
    const clip = (index * 5 + 1) % source.animations.length;
    const time = source.animations[clip].duration * (0.15 + index * 0.17);
    const place = new THREE.Group();
    place.position.set(x, -bounds.min.y * size * scale[1], 0);
    place.rotation.y = turn;
    place.scale.fromArray(scale).multiplyScalar(size);
    place.updateMatrix();

    const copy = clone(source.scene);
    clones.add(place.add(copy));
    poseWithMixer(copy, source.animations[clip], time);
    for (const mesh of drawnBy(copy)) {
      mesh.castShadow = castsShadow(mesh);
      mesh.receiveShadow = true;
      mesh.frustumCulled = false;
      // In r180, WebGPURenderer gives all the meshes of one geometry the same morph weights.
      if (mesh.morphTargetInfluences) mesh.geometry = mesh.geometry.clone();
      if (tint)
        mesh.material = Array.isArray(mesh.material)
          ? mesh.material.map((each) => tinted(each, tint))
          : tinted(mesh.material, tint);
    }

    const member = crowd.spawn();
    member.transform = place.matrix.elements;
    member.pose({ clip, time });
    if (tint) crowd.setTint(member, tint);
    if (hides && member.meshes.length > 1) {
      const last = drawnBy(copy).at(-1);
      last.visible = false;
      for (const mesh of member.meshesNamed(last.name)) mesh.visible = false;
    }
  });
  crowd.despawn(first);
  return { crowd, clones };
}

function tinted(material, tint) {
  const copy = Object.assign(material.clone(), { onBeforeCompile: material.onBeforeCompile });
  copy.color.multiply(new THREE.Color(tint));
  if (copy.colorNode) copy.colorNode = copy.colorNode.mul(color(tint));
  return copy;
}

async function captureWith(renderer, stage, object) {
  stage.scene.add(object);
  object.update?.(stage.camera);
  const picture = await capture(renderer, stage);
  object.removeFromParent();
  return picture;
}

/** Changes that a user might make to what was loaded, or to the scene. */
const variations = {
  /** Code before and after the chunks that are replaced, and in the place of the one that is tinted. */
  hook({ scene }) {
    for (const material of drawnBy(scene).flatMap((mesh) => mesh.material)) {
      material.onBeforeCompile = (shader) => {
        shader.uniforms.swell = { value: 0.08 };
        shader.vertexShader = `uniform float swell;\n${shader.vertexShader}`.replace(
          '#include <skinning_vertex>',
          'transformed.x += swell;\n$&',
        );
        shader.fragmentShader = shader.fragmentShader.replace('#include <color_fragment>', 'diffuseColor.g *= 0.2;');
      };
    }
  },
  nodes({ scene }) {
    // Nothing moves, so any velocity shows as a wrong colour.
    const material = new MeshLambertNodeMaterial({
      colorNode: color(0x40c060),
      emissiveNode: vec3(velocity.abs().mul(9), 0),
    });
    const hand = scene.getObjectByName('Hand');
    const shift = Fn(() => {
      const shifted = positionLocal.add(vec3(0.2, 0, 0)).toVar();
      positionPrevious.assign(shifted);
      return shifted;
    });
    hand.material = Object.assign(material, { positionNode: shift() });
  },
  override(_, { scene }) {
    scene.overrideMaterial = new THREE.MeshNormalMaterial();
  },
  /** An override that has a colour takes no tint, and does not show what an invisible material hides. */
  clay(source, { scene }) {
    scene.overrideMaterial = new THREE.MeshLambertMaterial();
    source.scene.getObjectByName('Hand').material.visible = false;
  },
  displaced({ scene }) {
    const displacementMap = Object.assign(new THREE.DataTexture(new Uint8Array(4).fill(255)), { needsUpdate: true });
    for (const material of drawnBy(scene).flatMap((mesh) => mesh.material))
      Object.assign(material, { displacementMap, displacementScale: 0.1 });
    scene.getObjectByName('Hand').scale.set(1.5, 1, 0.7);
  },
  /** A cut-out with a normal map, glass, instances of a quantized mesh, and points and lines. */
  kinds({ scene }) {
    const texture = (bytes) => Object.assign(new THREE.DataTexture(new Uint8Array(bytes), 2, 1), { needsUpdate: true });
    const hand = scene.getObjectByName('Hand');
    hand.geometry.computeTangents();
    hand.material = new THREE.MeshPhongMaterial({
      map: texture([255, 255, 255, 255, 255, 255, 255, 0]),
      normalMap: texture([200, 60, 200, 255, 128, 128, 255, 255]),
      alphaTest: 0.5,
      side: THREE.DoubleSide,
    });
    scene.getObjectByName('Sleeve').material[1] = new THREE.MeshBasicMaterial({
      color: 0x2040ff,
      transparent: true,
      opacity: 0.6,
    });
    const stud = new THREE.BoxGeometry(2, 2, 2);
    const padded = Int16Array.from(
      { length: 24 * 4 },
      (_, at) => 4000 * stud.attributes.position.getComponent(at >> 2, (at % 4) % 3),
    );
    stud.setAttribute(
      'position',
      new THREE.InterleavedBufferAttribute(new THREE.InterleavedBuffer(padded, 4), 3, 0, true),
    );
    const studs = new THREE.InstancedMesh(stud, new THREE.MeshLambertMaterial({ color: 0x20c020 }), 2);
    for (const copy of [0, 1]) studs.setMatrixAt(copy, new THREE.Matrix4().makeTranslation(copy - 0.5, 0.3, 0));
    scene.getObjectByName('Shoulder').add(studs);
    const ring = new THREE.BufferGeometry().setFromPoints(new THREE.Path().absarc(0, 0, 0.5, 0, 6).getPoints(6));
    hand.add(new THREE.Line(ring, new THREE.LineBasicMaterial({ color: 0xffff00 })));
    hand.add(
      new THREE.Points(ring.clone().scale(0.8, 0.8, 1), new THREE.PointsMaterial({ color: 0x00ffff, size: 0.1 })),
    );
    for (const mesh of drawnBy(scene)) mesh.castShadow = castsShadow(mesh);
  },
};

export async function compare(kind, file, { lights, variation }) {
  const [renderer, source, stage] = [await rendererOf(kind), await load(file), createStage(lights)];
  variations[variation]?.(source, stage);
  const { crowd, clones } = populate(kind, source);
  const empty = await capture(renderer, stage);
  const expected = await captureWith(renderer, stage, clones);
  const actual = await captureWith(renderer, stage, crowd);
  crowd.dispose();
  return {
    covered: countChanges(empty, expected),
    wrong: countChanges(expected, actual),
    picture: sideBySide(expected, actual),
  };
}

/** How many copies each draw of the main pass made, and what became of the picture. */
export async function cull(kind) {
  const [renderer, stage] = [await rendererOf(kind), createStage(['directional'])];
  const { crowd } = populate(kind, createArm());
  const all = await captureWith(renderer, stage, crowd);
  const draws = [];
  for (const mesh of crowd.children) {
    const after = mesh.onAfterRender;
    mesh.onAfterRender = (...args) => {
      if (args[2] === stage.camera) draws.push(mesh.geometry.instanceCount);
      after(...args);
    };
  }
  await captureWith(renderer, stage, crowd);
  const counts = draws.toSorted();

  // Another camera looks at the member that the first does not see.
  const aside = { scene: stage.scene, camera: stage.camera.clone() };
  aside.camera.lookAt(5, 0.6, 0);
  const culledForItself = await captureWith(renderer, aside, crowd);
  crowd.update(stage.camera);
  stage.scene.add(crowd);
  const lostToOthers = countChanges(culledForItself, await capture(renderer, aside));

  crowd.despawn(crowd.members.at(-1));
  const shadow = countChanges(all, await captureWith(renderer, stage, crowd));
  crowd.dispose();
  return { counts, shadow, lostToOthers };
}

/** Grows past the first room, changes a material, and disposes. */
export async function live(kind) {
  const [renderer, stage, source] = [await rendererOf(kind), createStage([]), createArm()];
  const { crowd, clones } = populate(kind, source, { capacity: 3000 });
  await captureWith(renderer, stage, clones);
  const memory = () => [renderer.info.memory.geometries, renderer.info.memory.textures];
  const before = memory();
  const first = await captureWith(renderer, stage, crowd);
  const during = memory();

  const cast = crowd.members;
  for (let count = 0; count < 1500; count++) for (const mesh of crowd.spawn().meshes) mesh.visible = false;
  // The last to come has the last record.
  const last = crowd.spawn();
  last.transform = cast[0].transform;
  last.pose({ time: source.animations[0].duration * 0.15 });
  crowd.despawn(cast[0]);
  const afterGrowing = countChanges(first, await captureWith(renderer, stage, crowd));

  const hand = source.scene.getObjectByName('Hand').material;
  Object.assign(hand, { flatShading: true, needsUpdate: true }).color.set(0x000000);
  const afterEditing = countChanges(first, await captureWith(renderer, stage, crowd));
  crowd.dispose();
  const after = memory();
  Object.assign(hand, { flatShading: false, needsUpdate: true }).color.copy(
    createArm().scene.getObjectByName('Hand').material.color,
  );
  const afterDisposing = countChanges(first, await captureWith(renderer, stage, crowd));
  const sourceHarmed = countChanges(first, await captureWith(renderer, stage, clones));
  crowd.dispose();
  return { before, during, after, afterGrowing, afterEditing, afterDisposing, sourceHarmed };
}

/** Gives a material, which was drawn already, a property that it did not have. */
export async function extend(kind) {
  const [renderer, stage, source] = [await rendererOf(kind), createStage([]), createArm()];
  stage.scene.add(new THREE.DirectionalLight(0xffffff, 2));
  const { crowd, clones } = populate(kind, source);
  const before = await captureWith(renderer, stage, crowd);
  for (const material of [source.scene, clones].flatMap(drawnBy).flatMap((mesh) => mesh.material)) {
    Object.assign(material, { defines: { FLIP_SIDED: '' }, emissiveNode: vec3(0, 1, 0), needsUpdate: true });
  }
  const expected = await captureWith(renderer, stage, clones);
  const actual = await captureWith(renderer, stage, crowd);
  crowd.dispose();
  return { covered: countChanges(before, expected), wrong: countChanges(expected, actual) };
}

/** WebGLRenderer restores itself. A WebGPURenderer that has lost its device is replaced. */
export async function loseContext(kind) {
  let renderer = await createRenderer(kind);
  const stage = createStage(['directional']);
  const { crowd } = populate(kind, createArm());
  // In r180, WebGPURenderer's first frame has no shadows.
  await capture(renderer, stage);
  const before = await captureWith(renderer, stage, crowd);
  const event = (name) =>
    new Promise((resolve) => renderer.domElement.addEventListener(name, () => setTimeout(resolve)));
  if (kind === 'WebGLRenderer') {
    renderer.forceContextLoss();
    await event('webglcontextlost');
    await captureWith(renderer, stage, crowd);
    renderer.forceContextRestore();
    await event('webglcontextrestored');
  } else {
    renderer.onDeviceLost = () => {};
    if (kind === 'WebGPURenderer') renderer.backend.device.destroy();
    else renderer.getContext().getExtension('WEBGL_lose_context').loseContext();
    renderer = await createRenderer(kind);
  }
  const fresh = createStage(['directional']);
  return {
    covered: countChanges(before, await capture(renderer, fresh)),
    wrong: countChanges(before, await captureWith(renderer, fresh, crowd)),
  };
}

/** What drawing a crowd of this capacity, made for that renderer, throws. */
export async function refusal(kind, madeFor, capacity) {
  const { crowd } = populate(madeFor, createArm(), { capacity });
  return captureWith(await createRenderer(kind), createStage([]), crowd).then(
    () => null,
    ({ code, message, details }) => ({ code, message, details }),
  );
}

export async function simplify(kind, file) {
  const [renderer, stage] = [await rendererOf(kind), createStage([])];
  const { crowd, clones } = populate(kind, await load(file), { levels: [{ distance: 1, ratio: 0.3 }] });
  await crowd.ready;
  const expected = await captureWith(renderer, stage, clones);
  const actual = await captureWith(renderer, stage, crowd);
  const covered = countChanges(await capture(renderer, stage), expected);
  crowd.dispose();
  return { covered, wrong: countChanges(expected, actual), picture: sideBySide(expected, actual) };
}
