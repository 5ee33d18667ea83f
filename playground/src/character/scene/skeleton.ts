import * as THREE from 'three';
import { mat4, quat, vec3 } from 'trihedron';
import type { HumanoidBone } from 'trihedron/retarget';
import type { Asset } from '../asset.js';
import { ancestorsOf, boneInk } from '../bones.js';
import type { Performer } from '../posing.js';
import { colorOf } from './color.js';

// Two pyramids on one base, from the origin to y = 1.
const shape = new THREE.LatheGeometry(
  [0, 0.15, 1].map((y, at) => new THREE.Vector2(at % 2, y)),
  4,
);
// It is seen through the body.
const material = new THREE.MeshLambertMaterial({ depthTest: false, transparent: true, flatShading: true });

/** The nodes that are drawn as joints. Of a humanoid's, those outside the hips are controls, and are left out. */
function jointsOf({ model, survey, isDrawn }: Asset): Set<number> {
  const moved = model.clips.flatMap(({ channels }) => channels.map(({ node }) => node));
  const skinned = model.skins.flatMap(({ joints }) => joints);
  const all = skinned.length > 0 ? skinned : isDrawn ? moved : [...model.nodes.keys()];
  const { hips } = survey.bones;
  const inBody = [...new Set(all)].filter((node) => hips === undefined || ancestorsOf(model, node).includes(hips));
  return new Set([...inBody, ...Object.values(survey.bones)]);
}

/** A model's bones, each in the colour of the side to which it was matched, or grey. */
export class Skeleton {
  readonly object: THREE.InstancedMesh;
  readonly #links: { readonly from: number; readonly to: number; readonly bone?: HumanoidBone }[];
  readonly #girth: number;

  constructor(asset: Asset) {
    const joints = jointsOf(asset);
    const boneAt = new Map(Object.entries(asset.survey.bones).map(([bone, node]) => [node, bone as HumanoidBone]));
    this.#links = [...joints].flatMap((to) => {
      const from = ancestorsOf(asset.model, to).find((node) => joints.has(node));
      return from === undefined ? [] : { from, to, bone: boneAt.get(from) };
    });
    this.#girth = asset.isDrawn ? 0.013 : 0.03;
    this.object = new THREE.InstancedMesh(shape, material, this.#links.length);
    Object.assign(this.object, { frustumCulled: false, renderOrder: 1, castShadow: !asset.isDrawn });
  }

  follow(performer: Performer, marked: HumanoidBone | null): void {
    const { object } = this;
    for (const [index, { from, to, bone }] of this.#links.entries()) {
      const translation = performer.placeOf(from);
      const along = vec3.subtract(performer.placeOf(to), translation);
      const length = vec3.length(along);
      const girth = Math.min(this.#girth, length / 6) * (bone === marked ? 2 : 1);
      const matrix = mat4.compose({
        translation,
        rotation: quat.fromTo([0, 1, 0], along),
        scale: [girth, length, girth],
      });
      object.instanceMatrix.set(matrix, index * 16);
      const ink = !bone ? 'muted' : bone === marked ? 'result' : boneInk(bone);
      object.setColorAt(index, colorOf(ink));
    }
    object.instanceMatrix.needsUpdate = true;
    if (object.instanceColor) object.instanceColor.needsUpdate = true;
  }

  dispose(): void {
    this.object.removeFromParent();
    this.object.dispose();
  }
}
