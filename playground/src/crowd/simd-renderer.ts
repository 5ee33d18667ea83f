import { vec3 } from 'trihedron';
import { ModelInstance, type PosedMesh } from 'trihedron/animation';
import { backend } from 'trihedron/batch';
import { noWebGl } from '../stage/frame.js';
import { Renderer } from '../stage/renderer.js';
import { fallenColor, groundFor } from './crowd.js';
import type { CreateCrowdRenderer } from './crowd-renderer.js';

/** Skins on the CPU, gathers each mesh of every instance in one array, and draws those with WebGL 2. */
export const createSimdRenderer: CreateCrowdRenderer = async (model, capacity) => {
  const renderer = Renderer.acquire();
  if (!renderer) throw new Error(noWebGl);
  const batches = new ModelInstance(model).meshes.map((mesh) => new MeshBatch(mesh, capacity));

  return {
    name: backend() === 'simd' ? 'WebAssembly SIMD' : 'JavaScript',
    canvas: renderer.canvas,
    draw({ instances, fallen }, camera, size) {
      const start = performance.now();
      for (const [place, { meshes }] of instances.entries()) {
        // Reading `positions` is what skins them.
        for (let mesh = 0; mesh < meshes.length; mesh++) batches[mesh].set(place, meshes[mesh].positions);
      }
      const skinned = performance.now();

      const sketch = groundFor(instances.length);
      for (const batch of batches) {
        const color = batch.material === null ? 'clay' : vec3.load(model.materials[batch.material].baseColor);
        sketch.solid(batch.geometry(instances.length), { color });
        if (fallen.length > 0) sketch.solid(batch.some(fallen), { color: fallenColor, onTop: true });
      }
      renderer.render(sketch, camera, size);
      return { skin: skinned - start, draw: performance.now() - skinned };
    },
    dispose: () => renderer.release(),
  };
};

/** One mesh of many instances, end to end. */
class MeshBatch {
  readonly material: number | null;
  readonly #capacity: number;
  readonly #positions: Float32Array;
  readonly #indices: Uint32Array;
  #shown = { count: -1, positions: new Float32Array() as Float32Array, indices: new Uint32Array() as Uint32Array };

  constructor({ positions, indices, source }: PosedMesh, capacity: number) {
    this.material = source.material;
    this.#capacity = capacity;
    this.#positions = new Float32Array(capacity * positions.length);
    this.#indices = Uint32Array.from(
      { length: capacity * indices.length },
      (_, at) => indices[at % indices.length] + (Math.floor(at / indices.length) * positions.length) / 3,
    );
  }

  set(place: number, positions: Float32Array): void {
    this.#positions.set(positions, place * positions.length);
  }

  /** The renderer keeps a buffer for each array that it meets, so the arrays stay the same while the count does. */
  geometry(count: number) {
    if (count !== this.#shown.count) {
      const positions = this.#positions.subarray(0, (this.#positions.length / this.#capacity) * count);
      const indices = this.#indices.subarray(0, (this.#indices.length / this.#capacity) * count);
      this.#shown = { count, positions, indices };
    }
    return { ...this.#shown, changing: true };
  }

  /** A copy of the instances at `places` alone. */
  some(places: readonly number[]) {
    const length = this.#positions.length / this.#capacity;
    const positions = new Float32Array(places.length * length);
    for (const [index, place] of places.entries()) {
      positions.set(this.#positions.subarray(place * length, (place + 1) * length), index * length);
    }
    return { positions, indices: this.#indices.subarray(0, (this.#indices.length / this.#capacity) * places.length) };
  }
}
