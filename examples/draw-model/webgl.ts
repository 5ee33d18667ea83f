import type { ModelInstance } from 'trihedron/animation';
import { skinningGlsl } from 'trihedron/gpu';
import { ATTRIBUTE_SIZES, type Draw, MOST_JOINTS, readMeshes } from './scene.js';

const vertexShader = `#version 300 es
  layout(std140) uniform Mesh { mat4 worldToClip; vec4 color; mat4 joints[${MOST_JOINTS}]; } mesh;
  layout(location = 0) in vec3 position;
  layout(location = 1) in vec3 normal;
  layout(location = 2) in vec2 uv;
  layout(location = 3) in vec4 joints;
  layout(location = 4) in vec4 moreJoints;
  layout(location = 5) in vec4 weights;
  layout(location = 6) in vec4 moreWeights;
  out vec3 tint;
  out vec2 imageUv;

  ${skinningGlsl}
  mat4 jointMatrix(uint joint) { return mesh.joints[joint]; }

  void main() {
    mat4 toWorld = skinMatrix8(uvec4(joints), weights, uvec4(moreJoints), moreWeights);
    gl_Position = mesh.worldToClip * vec4(skinPosition(toWorld, position), 1.0);
    tint = mesh.color.rgb * (0.6 + 0.4 * dot(skinNormal(toWorld, normal), vec3(0.0, 0.6, 0.8)));
    imageUv = uv;
  }`;

const fragmentShader = `#version 300 es
  precision highp float;
  uniform sampler2D image;
  in vec3 tint;
  in vec2 imageUv;
  out vec4 result;

  void main() { result = vec4(pow(tint * texture(image, imageUv).rgb, vec3(1.0 / 2.2)), 1.0); }`;

/** Uploads an instance's model for WebGL 2, to be skinned in the vertex shader. */
export async function drawWithWebGl(canvas: HTMLCanvasElement, instance: ModelInstance): Promise<Draw> {
  const gl = canvas.getContext('webgl2', { antialias: false });
  if (!gl) throw new Error('This browser has no WebGL 2.');
  const program = gl.createProgram();
  for (const [type, source] of [
    [gl.VERTEX_SHADER, vertexShader],
    [gl.FRAGMENT_SHADER, fragmentShader],
  ] as const) {
    const shader = gl.createShader(type) as WebGLShader;
    gl.shaderSource(shader, source);
    gl.compileShader(shader);
    gl.attachShader(program, shader);
  }
  gl.linkProgram(program);
  if (!gl.getProgramParameter(program, gl.LINK_STATUS)) throw new Error(`${gl.getProgramInfoLog(program)}`);

  const upload = (target: GLenum, data: ArrayBufferView, usage: GLenum = gl.STATIC_DRAW): WebGLBuffer => {
    const buffer = gl.createBuffer();
    gl.bindBuffer(target, buffer);
    gl.bufferData(target, data, usage);
    return buffer;
  };
  const meshes = (await readMeshes(instance)).map((mesh) => {
    const vertices = gl.createVertexArray();
    gl.bindVertexArray(vertices);
    upload(gl.ELEMENT_ARRAY_BUFFER, mesh.indices);
    for (const [location, array] of mesh.attributes.entries()) {
      upload(gl.ARRAY_BUFFER, array);
      gl.enableVertexAttribArray(location);
      gl.vertexAttribPointer(location, ATTRIBUTE_SIZES[location], gl.FLOAT, false, 0, 0);
    }
    // A model's UVs start at the image's top left, and so does its first row: nothing is flipped.
    const texture = gl.createTexture();
    gl.bindTexture(gl.TEXTURE_2D, texture);
    gl.texImage2D(gl.TEXTURE_2D, 0, gl.SRGB8_ALPHA8, gl.RGBA, gl.UNSIGNED_BYTE, mesh.image);
    gl.texParameteri(gl.TEXTURE_2D, gl.TEXTURE_MIN_FILTER, gl.LINEAR);
    const buffer = upload(gl.UNIFORM_BUFFER, new Uint8Array(mesh.uniformBytes), gl.DYNAMIC_DRAW);
    return { ...mesh, vertices, texture, buffer };
  });

  return (camera) => {
    const worldToClip = camera('webgl');
    gl.enable(gl.DEPTH_TEST);
    gl.clear(gl.COLOR_BUFFER_BIT | gl.DEPTH_BUFFER_BIT);
    gl.useProgram(program);
    for (const { vertices, texture, buffer, uniforms, indices } of meshes) {
      gl.bindBufferBase(gl.UNIFORM_BUFFER, 0, buffer);
      gl.bufferSubData(gl.UNIFORM_BUFFER, 0, uniforms(worldToClip));
      gl.bindTexture(gl.TEXTURE_2D, texture);
      gl.bindVertexArray(vertices);
      gl.drawElements(gl.TRIANGLES, indices.length, gl.UNSIGNED_INT, 0);
    }
  };
}
