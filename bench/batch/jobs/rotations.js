import { Quaternion as BabylonQuaternion } from '@babylonjs/core/Maths/math.vector.js';
import * as gl from 'gl-matrix';
import { Quaternion } from 'three';
import { quat } from 'trihedron';
import { slerp } from 'trihedron/batch';
import { pack, rotation, unpack } from '../inputs.js';

export function slerps(count, { own, wgpu }) {
  const t = 0.3;
  const [a, b] = [pack(count, 4, rotation), pack(count, 4, rotation)];
  const out = new Float32Array(4 * count);
  const [ownA, ownB, ownOut] = [a, b, out].map((packed) => unpack(packed, 4, own));
  const [babylonA, babylonB, babylonOut] = [a, b, out].map((packed) => unpack(packed, 4, BabylonQuaternion.FromArray));
  const [first, second] = [quat.identity(), quat.identity()];
  return {
    bytes: 48 * count,
    // Some peers interpolate close ends along a straight line.
    tolerance: 1e-5,
    batch(place) {
      const [from, to, result] = [a, b, out].map(place);
      return () => slerp(from, to, t, result);
    },
    single() {
      for (let at = 0; at < a.length; at += 4) {
        quat.store(quat.slerp(quat.load(a, at, first), quat.load(b, at, second), t, first), out, at);
      }
      return out;
    },
    loop() {
      for (let at = 0; at < a.length; at += 4) {
        const dot = a[at] * b[at] + a[at + 1] * b[at + 1] + a[at + 2] * b[at + 2] + a[at + 3] * b[at + 3];
        const angle = Math.acos(Math.abs(dot));
        const scale = 1 / Math.sqrt(1 - dot * dot);
        const ofA = Math.sin((1 - t) * angle) * scale;
        const ofB = Math.sin(t * angle) * (dot < 0 ? -scale : scale);
        for (let part = at; part < at + 4; part++) out[part] = ofA * a[part] + ofB * b[part];
      }
      return out;
    },
    peers: {
      'gl-matrix'() {
        for (let index = 0; index < count; index++) gl.quat.slerp(ownOut[index], ownA[index], ownB[index], t);
        return ownOut;
      },
      'wgpu-matrix'() {
        for (let index = 0; index < count; index++) wgpu.quat.slerp(ownA[index], ownB[index], t, ownOut[index]);
        return ownOut;
      },
      'three.js'() {
        for (let at = 0; at < a.length; at += 4) Quaternion.slerpFlat(out, at, a, at, b, at, t);
        return out;
      },
      'Babylon.js'() {
        for (let index = 0; index < count; index++) {
          BabylonQuaternion.SlerpToRef(babylonA[index], babylonB[index], t, babylonOut[index]);
        }
        return babylonOut;
      },
    },
  };
}
