import type { NodeMaterial } from 'three/webgpu';
import { typeError } from '../errors/index.js';
import { CrowdObject, type ThreeCrowdOptions } from '../three/crowd/crowd.js';
import { type ShaderInputs, type Shading, viewOf } from '../three/crowd/shading.js';
import type { ThreeSource } from '../three/model/nodes.js';
import { posedPosition, tintedColor } from './nodes.js';

/**
 * Many copies of one character for `WebGPURenderer`, on either back end, each with its own pose, drawn with one call
 * for each mesh, winding and level. The source is a loader's `{ scene, animations }`, or an `Object3D` that has
 * `animations`.
 */
export class ThreeCrowd extends CrowdObject {
  constructor(source: ThreeSource, options?: ThreeCrowdOptions) {
    super(source, options, createShading);
  }
}

function createShading(inputs: ShaderInputs): Shading {
  return {
    check(renderer) {
      if (!('isWebGLRenderer' in renderer)) return;
      throw typeError('wrong-type', 'ThreeCrowd', "for WebGLRenderer, import ThreeCrowd from 'trihedron/three'.");
    },

    // The renderer makes a node material of a plain one by copying its properties, these among them.
    pose(material) {
      const source = material as NodeMaterial;
      return viewOf(source, {
        positionNode: posedPosition(inputs, () => source.positionNode),
        castShadowPositionNode: posedPosition(inputs, () => source.castShadowPositionNode ?? source.positionNode),
        ...('color' in source && { colorNode: tintedColor(inputs, () => source.colorNode) }),
        customProgramCacheKey: () =>
          `${source.customProgramCacheKey()} ${source.id} ${source.version} ${inputs.records.id}`,
      });
    },
  };
}
