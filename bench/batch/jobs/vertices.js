import { Vector3 as BabylonVector } from '@babylonjs/core/Maths/math.vector.js';
import * as gl from 'gl-matrix';
import { Matrix3, Vector3 } from 'three';
import { mat3, mat4, vec3 } from 'trihedron';
import { transformNormals, transformPoints } from 'trihedron/batch';
import { between, pack, transform, triple } from '../inputs.js';
import { babylonMatrix, threeMatrix } from '../peers.js';

export function points(count, { own, wgpu }) {
  const m = transform();
  const input = new Float32Array(3 * count).map(() => between(-10, 10));
  const out = new Float32Array(3 * count);
  const [peerMatrix, three, babylon] = [own(m), threeMatrix(m), babylonMatrix(m)];
  const [v, glVector, wgpuVector] = [[0.5, 0, 0], own([0, 0, 0]), own([0, 0, 0])];
  const [threeVector, babylonVector] = [new Vector3(), new BabylonVector()];
  return {
    bytes: 24 * count,
    tolerance: 1e-5,
    batch(place) {
      const [from, to] = [place(input), place(out)];
      return () => transformPoints(m, from, to);
    },
    single() {
      for (let at = 0; at < input.length; at += 3)
        vec3.store(mat4.transformPoint(m, vec3.load(input, at, v), v), out, at);
      return out;
    },
    loop() {
      const [a, b, c, , d, e, f, , g, h, i, , j, k, l] = m;
      for (let at = 0; at < input.length; at += 3) {
        const x = input[at];
        const y = input[at + 1];
        const z = input[at + 2];
        out[at] = a * x + d * y + g * z + j;
        out[at + 1] = b * x + e * y + h * z + k;
        out[at + 2] = c * x + f * y + i * z + l;
      }
      return out;
    },
    peers: {
      'gl-matrix'() {
        for (let at = 0; at < input.length; at += 3) {
          gl.vec3.set(glVector, input[at], input[at + 1], input[at + 2]);
          gl.vec3.transformMat4(glVector, glVector, peerMatrix);
          out[at] = glVector[0];
          out[at + 1] = glVector[1];
          out[at + 2] = glVector[2];
        }
        return out;
      },
      'wgpu-matrix'() {
        for (let at = 0; at < input.length; at += 3) {
          wgpu.vec3.set(input[at], input[at + 1], input[at + 2], wgpuVector);
          wgpu.vec3.transformMat4(wgpuVector, peerMatrix, wgpuVector);
          out[at] = wgpuVector[0];
          out[at + 1] = wgpuVector[1];
          out[at + 2] = wgpuVector[2];
        }
        return out;
      },
      'three.js'() {
        for (let at = 0; at < input.length; at += 3)
          threeVector.fromArray(input, at).applyMatrix4(three).toArray(out, at);
        return out;
      },
      'Babylon.js'() {
        for (let at = 0; at < input.length; at += 3) {
          BabylonVector.TransformCoordinatesFromFloatsToRef(
            input[at],
            input[at + 1],
            input[at + 2],
            babylon,
            babylonVector,
          );
          babylonVector.toArray(out, at);
        }
        return out;
      },
    },
  };
}

/** The peers are given their normal matrix ready made. */
export function normals(count, { own, wgpu }) {
  const m = transform();
  const turn = mat3.normalMatrix(m);
  const input = pack(count, 3, () => vec3.normalize(triple(-1, 1)));
  const out = new Float32Array(3 * count);
  const [glMatrix, wgpuMatrix] = [own(turn), own(mat4.fromMat3(turn))];
  const [three, babylon] = [new Matrix3().fromArray(turn), babylonMatrix(mat4.fromMat3(turn))];
  const [v, glVector, wgpuVector] = [[0.5, 0, 0], own([0, 0, 0]), own([0, 0, 0])];
  const [threeVector, babylonVector] = [new Vector3(), new BabylonVector()];
  return {
    bytes: 24 * count,
    tolerance: 1e-6,
    batch(place) {
      const [from, to] = [place(input), place(out)];
      return () => transformNormals(m, from, to);
    },
    single() {
      for (let at = 0; at < input.length; at += 3)
        vec3.store(mat4.transformNormal(m, vec3.load(input, at, v), v), out, at);
      return out;
    },
    loop() {
      const [a, b, c, d, e, f, g, h, i] = turn;
      for (let at = 0; at < input.length; at += 3) {
        const x = a * input[at] + d * input[at + 1] + g * input[at + 2];
        const y = b * input[at] + e * input[at + 1] + h * input[at + 2];
        const z = c * input[at] + f * input[at + 1] + i * input[at + 2];
        const scale = 1 / Math.sqrt(x * x + y * y + z * z);
        out[at] = x * scale;
        out[at + 1] = y * scale;
        out[at + 2] = z * scale;
      }
      return out;
    },
    peers: {
      'gl-matrix'() {
        for (let at = 0; at < input.length; at += 3) {
          gl.vec3.set(glVector, input[at], input[at + 1], input[at + 2]);
          gl.vec3.normalize(glVector, gl.vec3.transformMat3(glVector, glVector, glMatrix));
          out[at] = glVector[0];
          out[at + 1] = glVector[1];
          out[at + 2] = glVector[2];
        }
        return out;
      },
      'wgpu-matrix'() {
        for (let at = 0; at < input.length; at += 3) {
          wgpu.vec3.set(input[at], input[at + 1], input[at + 2], wgpuVector);
          wgpu.vec3.normalize(wgpu.vec3.transformMat4Upper3x3(wgpuVector, wgpuMatrix, wgpuVector), wgpuVector);
          out[at] = wgpuVector[0];
          out[at + 1] = wgpuVector[1];
          out[at + 2] = wgpuVector[2];
        }
        return out;
      },
      'three.js'() {
        for (let at = 0; at < input.length; at += 3)
          threeVector.fromArray(input, at).applyNormalMatrix(three).toArray(out, at);
        return out;
      },
      'Babylon.js'() {
        for (let at = 0; at < input.length; at += 3) {
          BabylonVector.TransformNormalFromFloatsToRef(input[at], input[at + 1], input[at + 2], babylon, babylonVector);
          babylonVector.normalize().toArray(out, at);
        }
        return out;
      },
    },
  };
}
