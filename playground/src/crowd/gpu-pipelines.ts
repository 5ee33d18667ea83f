import { brightness, gamma } from '../stage/palette.js';

export const sampleCount = 4;

const code = /* wgsl */ `
  struct View { worldToClip: mat4x4f, light: vec3f }
  struct Look { color: vec3f, vertexCount: f32 }
  struct Corner { @builtin(position) clip: vec4f, @location(0) value: vec4f }
  @group(0) @binding(0) var<uniform> view: View;
  @group(0) @binding(1) var<uniform> look: Look;
  @group(0) @binding(2) var<storage> positions: array<f32>;

  fn encode(linear: vec3f) -> vec3f { return pow(linear, vec3f(1.0 / ${gamma})); }

  @vertex fn crowdVertex(@builtin(vertex_index) vertex: u32, @builtin(instance_index) instance: u32) -> Corner {
    let at = 3 * (instance * u32(look.vertexCount) + vertex);
    let point = vec4f(positions[at], positions[at + 1], positions[at + 2], 1.0);
    return Corner(view.worldToClip * point, point);
  }

  @fragment fn crowdFragment(@location(0) point: vec4f) -> @location(0) vec4f {
    // WebGPU counts rows downward, so the product is the other way round from WebGL's.
    let normal = normalize(cross(dpdy(point.xyz), dpdx(point.xyz)));
    return vec4f(encode(look.color * ${brightness('max(dot(normal, view.light), 0.0)')}), 1.0);
  }

  @vertex fn linesVertex(
    @builtin(vertex_index) end: u32, @location(0) a: vec4f, @location(1) b: vec4f, @location(2) color: vec4f,
  ) -> Corner {
    return Corner(view.worldToClip * vec4f(select(a, b, end == 1).xyz, 1.0), color);
  }

  @fragment fn linesFragment(@location(0) color: vec4f) -> @location(0) vec4f {
    return vec4f(encode(color.rgb), color.a);
  }`;

/** One for the crowd, lit as the WebGL stage lights it, and one for a sketch's strokes, as thin lines. */
export function createPipelines(device: GPUDevice, format: GPUTextureFormat) {
  const module = device.createShaderModule({ code });
  const blend: GPUBlendState = {
    color: { srcFactor: 'src-alpha', dstFactor: 'one-minus-src-alpha' },
    alpha: { srcFactor: 'zero', dstFactor: 'one' },
  };
  const create = (name: string, topology: GPUPrimitiveTopology, buffers: GPUVertexBufferLayout[]) => {
    return device.createRenderPipeline({
      layout: 'auto',
      vertex: { module, entryPoint: `${name}Vertex`, buffers },
      fragment: { module, entryPoint: `${name}Fragment`, targets: [{ format, blend }] },
      primitive: { topology },
      depthStencil: { format: 'depth24plus', depthWriteEnabled: name === 'crowd', depthCompare: 'less' },
      multisample: { count: sampleCount },
    });
  };
  const attributes = [0, 1, 2].map((at) => ({ shaderLocation: at, offset: 16 * at, format: 'float32x4' as const }));
  return {
    crowd: create('crowd', 'triangle-list', []),
    lines: create('lines', 'line-list', [{ arrayStride: 48, stepMode: 'instance', attributes }]),
  };
}
