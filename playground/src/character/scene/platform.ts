import * as THREE from 'three';
import type { Quat, Vec3 } from 'trihedron';
import { colorOf } from './color.js';

const platformRadius = 0.9;
const cell = 0.25;
const texels = 32;

/** The ground under one performer. Its grid slides as the performer travels. */
export class Platform {
  readonly object: THREE.Mesh<THREE.CircleGeometry, THREE.MeshLambertMaterial>;
  readonly #grid: THREE.DataTexture;
  /** A steep ground is seen from below, where it must neither vanish nor hide the feet. */
  readonly #underside = new THREE.MeshBasicMaterial({ side: THREE.BackSide, transparent: true, opacity: 0.4 });

  constructor() {
    const isLine = (texel: number): boolean => texel < texels || texel % texels === 0;
    const data = Uint8Array.from({ length: 4 * texels * texels }, (_, at) =>
      at % 4 < 3 && isLine(at >> 2) ? 175 : 255,
    );
    this.#grid = Object.assign(new THREE.DataTexture(data, texels, texels), {
      wrapS: THREE.RepeatWrapping,
      wrapT: THREE.RepeatWrapping,
      magFilter: THREE.LinearFilter,
      minFilter: THREE.LinearMipmapLinearFilter,
      generateMipmaps: true,
      anisotropy: 4,
      needsUpdate: true,
    });
    this.#grid.repeat.setScalar((2 * platformRadius) / cell);
    const disc = new THREE.CircleGeometry(platformRadius, 64).rotateX(-Math.PI / 2);
    this.object = new THREE.Mesh(disc, new THREE.MeshLambertMaterial({ map: this.#grid }));
    this.object.add(new THREE.Mesh(disc, this.#underside));
    this.object.receiveShadow = true;
  }

  follow(travel: Vec3, tilt: Quat): void {
    this.object.quaternion.fromArray(tilt);
    this.object.material.color = colorOf('floor');
    this.#underside.color = colorOf('grid');
    this.#grid.offset.set((travel[0] / cell) % 1, (-travel[2] / cell) % 1);
  }
}
