import type { Material } from '#gltf-core';
import type { ModelInstance, PosedMesh } from '../../animation/index.js';
import { mat4 } from '../../math/index.js';

const VOLUME = 'KHR_materials_volume';

type Volume = NonNullable<ReturnType<Material['getExtension']>> & {
  getThicknessFactor(): number;
  setThicknessFactor(factor: number): unknown;
};

/** How much a pose enlarges a mesh: the mean over its axes, and with a skin over its joints, by their weights. */
export function scaleOf(instance: ModelInstance, mesh: PosedMesh): number {
  const { matrix, skin, source } = mesh;
  const sizeOf = (cells: ArrayLike<number>, at: number) => Math.cbrt(Math.abs(mat4.determinant(mat4.load(cells, at))));
  if (matrix) return sizeOf(matrix, 0);
  const matrices = instance.jointMatrices(skin as number);
  const sizes = Array.from({ length: matrices.length / 16 }, (_, joint) => sizeOf(matrices, 16 * joint));
  const { joints = [], weights = [], positions } = source.attributes;
  let total = 0;
  for (let at = 0; at < joints.length; at++) total += weights[at] * sizes[joints[at]];
  return total / (positions.length / 3);
}

/**
 * A volume's thickness is in its mesh's own unit, which baking makes the world's. So a material that has one is needed
 * once for each scale at which it is drawn.
 */
export class ScaledMaterials {
  readonly #made = new Map<Material, { thickness: number; byScale: Map<string, Material> }>();

  get(material: Material, scale: number): Material {
    const volume = material.getExtension<Volume>(VOLUME);
    if (!volume) return material;
    const made = this.#made.get(material) ?? { thickness: volume.getThicknessFactor(), byScale: new Map() };
    this.#made.set(material, made);
    const key = scale.toPrecision(5);
    if (!made.byScale.has(key)) {
      const scaled = made.byScale.size === 0 ? material : material.clone().setExtension(VOLUME, volume.clone());
      scaled.getExtension<Volume>(VOLUME)?.setThicknessFactor(made.thickness * scale);
      made.byScale.set(key, scaled);
    }
    return made.byScale.get(key);
  }
}
