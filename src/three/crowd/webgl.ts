import {
  type Material,
  MeshDepthMaterial,
  MeshDistanceMaterial,
  REVISION,
  RGBADepthPacking,
  type Scene,
  type WebGLProgramParametersWithUniforms as Shader,
  ShaderChunk,
  type WebGLRenderer,
} from 'three';
import { show } from '../../animation/model/names.js';
import { codedError, typeError } from '../../errors/index.js';
import type { ThreeSource } from '../model/nodes.js';
import { CrowdObject, type ThreeCrowdOptions } from './crowd.js';
import { displacement, vertexChunks } from './glsl.js';
import { type ShaderInputs, type Shading, viewOf } from './shading.js';

/**
 * Many copies of one character for `WebGLRenderer`, each with its own pose, drawn with one call for each mesh, winding
 * and level. The source is a loader's `{ scene, animations }`, or an `Object3D` that has `animations`.
 */
export class ThreeCrowd extends CrowdObject {
  constructor(source: ThreeSource, options?: ThreeCrowdOptions) {
    super(source, options, createShading);
  }
}

const TINTED = 'color_fragment';
const include = (chunk: string) => `#include <${chunk}>`;

function missing(chunk: string, where: string): Error {
  const reason = `the shader chunk <${chunk}> is missing from ${where} three.js r${REVISION}, so the crowd cannot be posed.`;
  return codedError(Error, 'unsupported', 'ThreeCrowd', reason, { chunk, revision: REVISION });
}

function createShading(inputs: ShaderInputs): Shading {
  const chunks = vertexChunks(inputs);
  const absent = [...Object.keys(chunks), TINTED].find((chunk) => !(chunk in ShaderChunk));
  if (absent) throw missing(absent, 'this');

  return {
    check(renderer) {
      if ('isWebGLRenderer' in renderer) return;
      throw typeError(
        'wrong-type',
        'ThreeCrowd',
        "for WebGPURenderer, import ThreeCrowd from 'trihedron/three-webgpu'.",
      );
    },

    pose: (source, overrides) =>
      viewOf(source, {
        allowOverride: false,
        customProgramCacheKey: () =>
          `${source.customProgramCacheKey()} crowd ${inputs.recordSize} ${inputs.transformAt} ${overrides}`,
        onBeforeCompile(shader: Shader, renderer: WebGLRenderer) {
          if (!overrides) addTint(shader, source);
          source.onBeforeCompile(shader, renderer);
          addPose(shader, source, chunks);
          // A ShaderMaterial's uniforms are the user's own object.
          if ('isShaderMaterial' in source) shader.uniforms = { ...shader.uniforms };
          shader.uniforms.crowdRecords = { value: inputs.records };
          shader.uniforms.crowdMorphs = { value: inputs.morphs };
        },
      }),

    overrideFor(mesh, own) {
      let root = mesh;
      while (root.parent) root = root.parent;
      return own.allowOverride && own.visible ? (root as Scene).overrideMaterial : null;
    },

    // Each mesh has its own, since the renderer copies the mesh's maps into them.
    shadowsFor: ({ customDepthMaterial, customDistanceMaterial }, posed) => ({
      customDepthMaterial: posed(customDepthMaterial ?? new MeshDepthMaterial({ depthPacking: RGBADepthPacking })),
      customDistanceMaterial: posed(customDistanceMaterial ?? new MeshDistanceMaterial()),
    }),
  };
}

const shaderOf = ({ type, name }: Material) => `the shader of the ${type} ${show(name)}, in`;

/** This comes before the user's own changes, which often replace the chunk. A material with no colour takes no tint. */
function addTint(shader: Shader, source: Material): void {
  const code = shader.fragmentShader;
  if (code.includes(include(TINTED))) {
    const tinted = code.replace(include(TINTED), '$&\ndiffuseColor.rgb *= vCrowdTint;');
    shader.fragmentShader = `varying vec3 vCrowdTint;\n${tinted}`;
  } else if ('color' in source && !('isShadowMaterial' in source || 'isShaderMaterial' in source)) {
    throw missing(TINTED, shaderOf(source));
  }
}

/** This comes after the user's own changes, so that what they put before and after a chunk stays there. */
function addPose(shader: Shader, source: Material, chunks: Record<string, string>): void {
  let code = shader.vertexShader;
  // three.js never skins points or dashes, so their shaders lack the chunks.
  if ('isPointsMaterial' in source || 'isLineDashedMaterial' in source) {
    code = code
      .replace(include('common'), `$&\n${include('skinning_pars_vertex')}`)
      .replace(include('project_vertex'), `${include('skinbase_vertex')}\n${include('skinning_vertex')}\n$&`);
  }
  const hasNormals = code.includes(include('beginnormal_vertex'));
  for (const [chunk, replacement] of Object.entries(chunks)) {
    if (code.includes(include(chunk))) code = code.replace(include(chunk), replacement);
    else if (hasNormals || !chunk.includes('normal')) throw missing(chunk, shaderOf(source));
  }
  shader.vertexShader = `#define USE_SKINNING\n${code.replace(include('displacementmap_vertex'), displacement)}`;
}
