import {
  Quaternion as BabylonQuaternion,
  Vector3 as BabylonVector,
  Matrix,
} from '@babylonjs/core/Maths/math.vector.js';
import * as gl from 'gl-matrix';
import { Quaternion, Vector3 } from 'three';
import { mat4, quat, vec3 } from 'trihedron';
import { composeMatrices, invertMatrices, multiplyMatrices, worldMatrices } from 'trihedron/batch';
import { between, pack, rotation, transform, triple, unpack } from '../inputs.js';
import { babylonMatrix, threeMatrix } from '../peers.js';
import { composeAt, invertAt, multiplyAt } from '../plain-matrices.js';

const [first, second] = [mat4.identity(), mat4.identity()];

export function products(count, { own, wgpu }) {
  const [a, b] = [pack(count, 16, () => transform()), pack(count, 16, () => transform())];
  const out = new Float32Array(16 * count);
  const listsOf = (convert) => [a, b, out].map((packed) => unpack(packed, 16, convert));
  const [[ownA, ownB, ownOut], [threeA, threeB, threeOut]] = [listsOf(own), listsOf(threeMatrix)];
  const [babylonA, babylonB, babylonOut] = listsOf(babylonMatrix);
  return {
    bytes: 192 * count,
    tolerance: 1e-5,
    batch(place) {
      const [left, right, to] = [a, b, out].map(place);
      return () => multiplyMatrices(left, right, to);
    },
    single() {
      for (let at = 0; at < a.length; at += 16) {
        mat4.store(mat4.multiply(mat4.load(a, at, first), mat4.load(b, at, second), first), out, at);
      }
      return out;
    },
    loop() {
      for (let at = 0; at < a.length; at += 16) multiplyAt(a, at, b, at, out, at);
      return out;
    },
    peers: {
      'gl-matrix'() {
        for (let index = 0; index < count; index++) gl.mat4.multiply(ownOut[index], ownA[index], ownB[index]);
        return ownOut;
      },
      'wgpu-matrix'() {
        for (let index = 0; index < count; index++) wgpu.mat4.multiply(ownA[index], ownB[index], ownOut[index]);
        return ownOut;
      },
      'three.js'() {
        for (let index = 0; index < count; index++) threeOut[index].multiplyMatrices(threeA[index], threeB[index]);
        return threeOut;
      },
      'Babylon.js'() {
        for (let index = 0; index < count; index++) babylonB[index].multiplyToRef(babylonA[index], babylonOut[index]);
        return babylonOut;
      },
    },
  };
}

/** `make` gives each matrix. */
function inversesOf(make, count, { own, wgpu }) {
  const input = pack(count, 16, make);
  const out = new Float32Array(16 * count);
  const listsOf = (convert) => [input, out].map((packed) => unpack(packed, 16, convert));
  const [[ownIn, ownOut], [threeIn, threeOut], [babylonIn, babylonOut]] = [own, threeMatrix, babylonMatrix].map(
    listsOf,
  );
  return {
    bytes: 128 * count,
    tolerance: 1e-4,
    batch(place) {
      const [from, to] = [place(input), place(out)];
      return () => invertMatrices(from, to);
    },
    single() {
      for (let at = 0; at < input.length; at += 16)
        mat4.store(mat4.invert(mat4.load(input, at, first), first), out, at);
      return out;
    },
    loop() {
      for (let at = 0; at < input.length; at += 16) invertAt(input, out, at);
      return out;
    },
    peers: {
      'gl-matrix'() {
        for (let index = 0; index < count; index++) gl.mat4.invert(ownOut[index], ownIn[index]);
        return ownOut;
      },
      'wgpu-matrix'() {
        for (let index = 0; index < count; index++) wgpu.mat4.inverse(ownIn[index], ownOut[index]);
        return ownOut;
      },
      'three.js'() {
        for (let index = 0; index < count; index++) threeOut[index].copy(threeIn[index]).invert();
        return threeOut;
      },
      'Babylon.js'() {
        for (let index = 0; index < count; index++) babylonIn[index].invertToRef(babylonOut[index]);
        return babylonOut;
      },
    },
  };
}

export const inverses = (count, form) => inversesOf(() => transform(), count, form);

export const projectiveInverses = (count, form) =>
  inversesOf(() => transform(1).with(3, between(-0.1, 0.1)).with(11, between(-0.1, 0.1)), count, form);

/** A forest of skeletons of 50 nodes. The peers use their matrices alone, which is quicker than their scene graphs. */
function hierarchyBy(resolve, count, { own, wgpu }) {
  const parents = Int32Array.from({ length: count }, (_, node) =>
    node % 50 === 0 ? -1 : node - Math.ceil(between(0, Math.min(node % 50, 8))),
  );
  const translations = pack(count, 3, () => triple(-1, 1));
  const rotations = pack(count, 4, rotation);
  const scales = pack(count, 3, () => triple(0.9, 1.1));
  const out = new Float32Array(16 * count);
  const listsOf = (vector, quaternion, matrix) => [
    unpack(translations, 3, vector),
    unpack(rotations, 4, quaternion),
    unpack(scales, 3, vector),
    unpack(out, 16, matrix),
  ];
  const [ownT, ownR, ownS, ownOut] = listsOf(own, own, own);
  const [threeT, threeR, threeS, threeOut] = listsOf(
    (v) => new Vector3(...v),
    (q) => new Quaternion(...q),
    threeMatrix,
  );
  const [babylonT, babylonR, babylonS, babylonOut] = listsOf(
    BabylonVector.FromArray,
    BabylonQuaternion.FromArray,
    babylonMatrix,
  );
  const parts = { translation: [0.5, 0, 0], rotation: quat.identity(), scale: [0.5, 0, 0] };
  return {
    bytes: 108 * count,
    tolerance: 1e-4,
    batch(place) {
      const arrays = { translations: place(translations), rotations: place(rotations), scales: place(scales) };
      const [indices, worlds] = [place(parents), place(out)];
      return () => resolve(indices, arrays, worlds);
    },
    single() {
      for (let node = 0; node < count; node++) {
        vec3.load(translations, 3 * node, parts.translation);
        quat.load(rotations, 4 * node, parts.rotation);
        vec3.load(scales, 3 * node, parts.scale);
        mat4.compose(parts, second);
        if (parents[node] >= 0) mat4.multiply(mat4.load(out, 16 * parents[node], first), second, second);
        mat4.store(second, out, 16 * node);
      }
      return out;
    },
    loop() {
      for (let node = 0; node < count; node++) {
        composeAt(translations, rotations, scales, out, node);
        if (parents[node] >= 0) multiplyAt(out, 16 * parents[node], out, 16 * node, out, 16 * node);
      }
      return out;
    },
    peers: {
      'gl-matrix'() {
        for (let node = 0; node < count; node++) {
          const world = gl.mat4.fromRotationTranslationScale(ownOut[node], ownR[node], ownT[node], ownS[node]);
          if (parents[node] >= 0) gl.mat4.multiply(world, ownOut[parents[node]], world);
        }
        return ownOut;
      },
      'wgpu-matrix'() {
        for (let node = 0; node < count; node++) {
          const world = wgpu.mat4.fromQuat(ownR[node], ownOut[node]);
          wgpu.mat4.setTranslation(wgpu.mat4.scale(world, ownS[node], world), ownT[node], world);
          if (parents[node] >= 0) wgpu.mat4.multiply(ownOut[parents[node]], world, world);
        }
        return ownOut;
      },
      'three.js'() {
        for (let node = 0; node < count; node++) {
          const world = threeOut[node].compose(threeT[node], threeR[node], threeS[node]);
          if (parents[node] >= 0) world.premultiply(threeOut[parents[node]]);
        }
        return threeOut;
      },
      'Babylon.js'() {
        for (let node = 0; node < count; node++) {
          const world = Matrix.ComposeToRef(babylonS[node], babylonR[node], babylonT[node], babylonOut[node]);
          if (parents[node] >= 0) world.multiplyToRef(babylonOut[parents[node]], world);
        }
        return babylonOut;
      },
    },
  };
}

export const hierarchy = (count, form) => hierarchyBy(worldMatrices, count, form);

export const hierarchyInTwoCalls = (count, form) =>
  hierarchyBy((parents, parts, out) => worldMatrices(parents, composeMatrices(parts, out), out), count, form);
