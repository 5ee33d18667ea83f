import { mat4, quat } from 'trihedron';
import { skin } from 'trihedron/batch';
import { GpuBatch, skinningGlsl, skinningWgsl } from 'trihedron/gpu';
import { difference, openDevice, seededRandom, submit, upload } from './support.js';

const [COUNT, JOINTS] = [200, 6];
const random = seededRandom();
const floats = (length, size = 1) => new Float32Array(length).map(() => size * (2 * random() - 1));

// A vertex is seven fours: position, normal, tangent, two of joints and two of weights. A result is the first three.
const blend = (influences, whole) =>
  influences === 4 ? `skinMatrix(${whole}(v[3]), v[5])` : `skinMatrix8(${whole}(v[3]), v[5], ${whole}(v[4]), v[6])`;

const languages = {
  async wgsl(vertices, matrices, influences) {
    const device = await openDevice();
    const code = `${skinningWgsl}
      @group(0) @binding(0) var<storage> vertices: array<array<vec4f, 7>>;
      @group(0) @binding(1) var<storage> matrices: array<mat4x4f>;
      @group(0) @binding(2) var<storage, read_write> results: array<mat3x4f>;
      fn jointMatrix(joint: u32) -> mat4x4f { return matrices[joint]; }
      @compute @workgroup_size(1) fn main(@builtin(global_invocation_id) id: vec3u) {
        let v = vertices[id.x];
        let m = ${blend(influences, 'vec4u')};
        results[id.x] = mat3x4f(vec4f(skinPosition(m, v[0].xyz), 0), vec4f(skinNormal(m, v[1].xyz), 0), skinTangent(m, v[2]));
      }`;
    const pipeline = device.createComputePipeline({
      layout: 'auto',
      compute: { module: device.createShaderModule({ code }) },
    });
    const buffers = [vertices, matrices, new Float32Array(12 * COUNT)].map((array) => upload(device, array));
    const entries = buffers.map((buffer, binding) => ({ binding, resource: { buffer } }));
    submit(device, (encoder) => {
      const pass = encoder.beginComputePass();
      pass.setPipeline(pipeline);
      pass.setBindGroup(0, device.createBindGroup({ layout: pipeline.getBindGroupLayout(0), entries }));
      pass.dispatchWorkgroups(COUNT);
      pass.end();
    });
    return new Float32Array(await new GpuBatch(device).read(buffers[2]));
  },

  glsl(vertices, matrices, influences) {
    const gl = new OffscreenCanvas(1, 1).getContext('webgl2');
    const vertex = `${skinningGlsl}
      ${[0, 1, 2, 3, 4, 5, 6].map((at) => `layout(location = ${at}) in vec4 v${at};`).join('\n')}
      uniform mat4 matrices[${JOINTS}];
      out mat3x4 result;
      mat4 jointMatrix(uint joint) { return matrices[joint]; }
      void main() {
        vec4 v[7] = vec4[](v0, v1, v2, v3, v4, v5, v6);
        mat4 m = ${blend(influences, 'uvec4')};
        result = mat3x4(vec4(skinPosition(m, v0.xyz), 0), vec4(skinNormal(m, v1.xyz), 0), skinTangent(m, v2));
      }`;
    const program = gl.createProgram();
    for (const [type, source] of [
      [gl.VERTEX_SHADER, vertex],
      [gl.FRAGMENT_SHADER, 'void main() {}'],
    ]) {
      const shader = gl.createShader(type);
      gl.shaderSource(shader, `#version 300 es\n${source}`);
      gl.compileShader(shader);
      if (gl.getShaderInfoLog(shader)) throw new Error(gl.getShaderInfoLog(shader));
      gl.attachShader(program, shader);
    }
    gl.transformFeedbackVaryings(program, ['result'], gl.INTERLEAVED_ATTRIBS);
    gl.linkProgram(program);
    gl.useProgram(program);
    gl.uniformMatrix4fv(gl.getUniformLocation(program, 'matrices'), false, matrices);
    gl.bindBuffer(gl.ARRAY_BUFFER, gl.createBuffer());
    gl.bufferData(gl.ARRAY_BUFFER, vertices, gl.STATIC_DRAW);
    for (let at = 0; at < 7; at++) {
      gl.enableVertexAttribArray(at);
      gl.vertexAttribPointer(at, 4, gl.FLOAT, false, 112, 16 * at);
    }
    const results = new Float32Array(12 * COUNT);
    gl.bindBufferBase(gl.TRANSFORM_FEEDBACK_BUFFER, 0, gl.createBuffer());
    gl.bufferData(gl.TRANSFORM_FEEDBACK_BUFFER, results, gl.STREAM_READ);
    gl.enable(gl.RASTERIZER_DISCARD);
    gl.beginTransformFeedback(gl.POINTS);
    gl.drawArrays(gl.POINTS, 0, COUNT);
    gl.endTransformFeedback();
    gl.getBufferSubData(gl.TRANSFORM_FEEDBACK_BUFFER, 0, results);
    return results;
  },
};

/** The differences from `skin` in positions, normals and tangents. No weights sum to one, and the first sum to zero. */
export async function compare(language, influences, scale) {
  const matrices = new Float32Array(16 * JOINTS);
  for (let joint = 0; joint < JOINTS; joint++) {
    const parts = {
      translation: floats(3),
      rotation: quat.fromRotationVector(floats(3, 0.7)),
      scale: [1, 1 + random(), 1],
    };
    mat4.store(mat4.chain(mat4.compose(parts), mat4.scaling(scale)), matrices, 16 * joint);
  }
  const array = floats(28 * COUNT);
  const joints = new Uint16Array(influences * COUNT).map(() => random() * JOINTS);
  for (let vertex = 0; vertex < COUNT; vertex++) {
    array[28 * vertex + 11] = vertex % 2 ? 1 : -1;
    for (let slot = 0; slot < influences; slot++) {
      array[28 * vertex + 12 + slot] = joints[influences * vertex + slot];
      array[28 * vertex + 20 + slot] = vertex === 0 || (slot > 0 && random() < 0.3) ? 0 : random();
    }
  }
  const at = (offset) => ({ array, offset, stride: 28 });
  const expected = skin({ positions: at(0), normals: at(4), tangents: at(8), joints, weights: at(20) }, matrices);
  const results = await languages[language](array, matrices, influences);
  return Object.values(expected).map((numbers, attribute) => {
    const size = numbers.length / COUNT;
    return difference(
      numbers.map((_, index) => results[12 * Math.floor(index / size) + 4 * attribute + (index % size)]),
      numbers,
    );
  });
}
