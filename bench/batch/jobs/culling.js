// Shapes lie all round a camera, in no order, and about a seventh are seen. gl-matrix and wgpu-matrix have no frustum.
import { BoundingBox } from '@babylonjs/core/Culling/boundingBox.js';
import { BoundingSphere } from '@babylonjs/core/Culling/boundingSphere.js';
import { Plane } from '@babylonjs/core/Maths/math.plane.js';
import { Vector3 as BabylonVector } from '@babylonjs/core/Maths/math.vector.js';
import { Box3, Frustum, Sphere, Vector3 } from 'three';
import { box3, cameras, frustum3, mat4, sphere3, vec3 } from 'trihedron';
import { cullBoxes, cullInstances, cullSpheres, gather } from 'trihedron/batch';
import { between, pack, rotation, triple, unpack } from '../inputs.js';
import { babylonMatrix, threeMatrix } from '../peers.js';

const view = cameras.lookAt({ eye: [1, 2, 3], target: [30, 10, -70] });
const viewProjection = mat4.chain(view, cameras.perspective({ fovY: 1.05, aspect: 16 / 9, near: 0.1, far: 150 }));
const frustum = frustum3.fromMat4(viewProjection);
const planes = Float64Array.from(frustum.flat());
const threeFrustum = new Frustum().setFromProjectionMatrix(threeMatrix(viewProjection));
const babylonPlanes = frustum.map((plane) => new Plane(...plane));

/** A value from `make` on which no rounding could change the verdict, so that every contender must agree. */
function clearCut(make, isSeen) {
  const [wide, narrow] = [1e-3, -1e-3].map((shift) => frustum.map(([x, y, z, d]) => [x, y, z, d + shift]));
  for (;;) {
    const value = make();
    if (isSeen(wide, value) === isSeen(narrow, value)) return value;
  }
}

/** A contender's result is the first `length` numbers of `array`. */
const part = { array: null, length: 0 };
const read = () => part.array.subarray(0, part.length);

function report(array, length) {
  part.array = array;
  part.length = length;
}

function isSeen(x, y, z, radius) {
  for (let at = 0; at < 24; at += 4) {
    if (planes[at] * x + planes[at + 1] * y + planes[at + 2] * z + planes[at + 3] < -radius) return false;
  }
  return true;
}

export function spheres(count) {
  const make = () => [...triple(-100, 100), between(0.5, 2)];
  const input = pack(count, 4, () => clearCut(make, (sides, s) => frustum3.intersectsSphere(sides, sphere3.load(s))));
  const visible = new Uint32Array(count);
  const threeSpheres = unpack(input, 4, ([x, y, z, radius]) => new Sphere(new Vector3(x, y, z), radius));
  const babylonSpheres = unpack(input, 4, ([x, y, z, radius]) =>
    BoundingSphere.CreateFromCenterAndRadius(new BabylonVector(x, y, z), radius),
  );
  const [sphere, threeSphere] = [sphere3.load(input), new Sphere()];
  return {
    bytes: 16 * count,
    tolerance: 0,
    read,
    batch(place) {
      const [from, to] = [place(input), place(visible)];
      return () => report(to, cullSpheres(frustum, from, to));
    },
    single() {
      let seen = 0;
      for (let index = 0; index < count; index++) {
        if (frustum3.intersectsSphere(frustum, sphere3.load(input, 4 * index, sphere))) visible[seen++] = index;
      }
      report(visible, seen);
    },
    loop() {
      let seen = 0;
      for (let index = 0, at = 0; index < count; index++, at += 4) {
        if (isSeen(input[at], input[at + 1], input[at + 2], input[at + 3])) visible[seen++] = index;
      }
      report(visible, seen);
    },
    peers: {
      'three.js'() {
        let seen = 0;
        for (let index = 0; index < count; index++)
          if (threeFrustum.intersectsSphere(threeSpheres[index])) visible[seen++] = index;
        report(visible, seen);
      },
      'three.js, packed'() {
        let seen = 0;
        for (let index = 0; index < count; index++) {
          threeSphere.center.fromArray(input, 4 * index);
          threeSphere.radius = input[4 * index + 3];
          if (threeFrustum.intersectsSphere(threeSphere)) visible[seen++] = index;
        }
        report(visible, seen);
      },
      'Babylon.js'() {
        let seen = 0;
        for (let index = 0; index < count; index++)
          if (babylonSpheres[index].isInFrustum(babylonPlanes)) visible[seen++] = index;
        report(visible, seen);
      },
    },
  };
}

export function boxes(count) {
  const make = () => {
    const min = triple(-100, 100);
    return [...min, ...vec3.add(min, triple(1, 4))];
  };
  const input = pack(count, 6, () => clearCut(make, (sides, b) => frustum3.intersectsBox(sides, box3.load(b))));
  const visible = new Uint32Array(count);
  const threeBoxes = unpack(input, 6, (b) => new Box3().setFromArray(b));
  const babylonBoxes = unpack(
    input,
    6,
    (b) => new BoundingBox(BabylonVector.FromArray(b), BabylonVector.FromArray(b, 3)),
  );
  const [box, threeBox] = [box3.load(input), new Box3()];
  return {
    bytes: 24 * count,
    tolerance: 0,
    read,
    batch(place) {
      const [from, to] = [place(input), place(visible)];
      return () => report(to, cullBoxes(frustum, from, to));
    },
    single() {
      let seen = 0;
      for (let index = 0; index < count; index++) {
        if (frustum3.intersectsBox(frustum, box3.load(input, 6 * index, box))) visible[seen++] = index;
      }
      report(visible, seen);
    },
    loop() {
      let seen = 0;
      for (let index = 0; index < count; index++) {
        let height = 0;
        for (let at = 0; at < 24 && height >= 0; at += 4) {
          height = planes[at + 3];
          for (let axis = 0; axis < 3; axis++) {
            height += planes[at + axis] * input[6 * index + axis + (planes[at + axis] > 0 ? 3 : 0)];
          }
        }
        if (height >= 0) visible[seen++] = index;
      }
      report(visible, seen);
    },
    peers: {
      'three.js'() {
        let seen = 0;
        for (let index = 0; index < count; index++)
          if (threeFrustum.intersectsBox(threeBoxes[index])) visible[seen++] = index;
        report(visible, seen);
      },
      'three.js, packed'() {
        let seen = 0;
        for (let index = 0; index < count; index++) {
          threeBox.min.fromArray(input, 6 * index);
          threeBox.max.fromArray(input, 6 * index + 3);
          if (threeFrustum.intersectsBox(threeBox)) visible[seen++] = index;
        }
        report(visible, seen);
      },
      'Babylon.js'() {
        let seen = 0;
        for (let index = 0; index < count; index++)
          if (babylonBoxes[index].isInFrustum(babylonPlanes)) visible[seen++] = index;
        report(visible, seen);
      },
    },
  };
}

/** Each scale is even, since the peers' spheres are too small under some others. */
export function instances(count) {
  const sphere = { center: [0.1, 0.8, -0.2], radius: 1.2 };
  const make = () => {
    const size = between(0.5, 2);
    return mat4.compose({ translation: triple(-100, 100), rotation: rotation(), scale: [size, size, size] });
  };
  const input = pack(count, 16, () =>
    clearCut(make, (sides, m) => frustum3.intersectsSphere(sides, sphere3.transform(m, sphere))),
  );
  const [visible, out] = [new Uint32Array(count), new Float32Array(16 * count)];
  const [threeMatrices, babylonMatrices] = [unpack(input, 16, threeMatrix), unpack(input, 16, babylonMatrix)];
  const [m, moved] = [mat4.identity(), sphere3.clone(sphere)];
  const [threeSphere, threeMoved] = [new Sphere(new Vector3(...sphere.center), sphere.radius), new Sphere()];
  const threeScratch = threeMatrix(m);
  const babylonSphere = BoundingSphere.CreateFromCenterAndRadius(new BabylonVector(...sphere.center), sphere.radius);
  const babylonAxis = new BabylonVector();
  return {
    bytes: 64 * count,
    tolerance: 0,
    read,
    batch(place) {
      const [from, indices, to] = [input, visible, out].map(place);
      return () => {
        const seen = cullInstances(frustum, sphere, from, indices);
        report(gather(from, indices.subarray(0, seen), 16, to), 16 * seen);
      };
    },
    single() {
      let length = 0;
      for (let at = 0; at < input.length; at += 16) {
        if (!frustum3.intersectsSphere(frustum, sphere3.transform(mat4.load(input, at, m), sphere, moved))) continue;
        mat4.store(m, out, length);
        length += 16;
      }
      report(out, length);
    },
    loop() {
      const [u, v, w] = sphere.center;
      let length = 0;
      for (let at = 0; at < input.length; at += 16) {
        let square = 0;
        for (let cell = at; cell < at + 12; cell += 4) {
          square = Math.max(square, input[cell] ** 2 + input[cell + 1] ** 2 + input[cell + 2] ** 2);
        }
        const x = input[at] * u + input[at + 4] * v + input[at + 8] * w + input[at + 12];
        const y = input[at + 1] * u + input[at + 5] * v + input[at + 9] * w + input[at + 13];
        const z = input[at + 2] * u + input[at + 6] * v + input[at + 10] * w + input[at + 14];
        if (!isSeen(x, y, z, sphere.radius * Math.sqrt(square))) continue;
        for (let cell = at; cell < at + 16; cell++) out[length++] = input[cell];
      }
      report(out, length);
    },
    peers: {
      'three.js'() {
        let length = 0;
        for (let index = 0; index < count; index++) {
          if (!threeFrustum.intersectsSphere(threeMoved.copy(threeSphere).applyMatrix4(threeMatrices[index]))) continue;
          threeMatrices[index].toArray(out, length);
          length += 16;
        }
        report(out, length);
      },
      'three.js, packed'() {
        let length = 0;
        for (let at = 0; at < input.length; at += 16) {
          if (
            !threeFrustum.intersectsSphere(threeMoved.copy(threeSphere).applyMatrix4(threeScratch.fromArray(input, at)))
          )
            continue;
          threeScratch.toArray(out, length);
          length += 16;
        }
        report(out, length);
      },
      // Its own update of a sphere gives a radius that depends on the rotation, so one axis is measured instead.
      'Babylon.js'() {
        let length = 0;
        for (let index = 0; index < count; index++) {
          const matrix = babylonMatrices[index];
          BabylonVector.TransformCoordinatesToRef(babylonSphere.center, matrix, babylonSphere.centerWorld);
          babylonSphere.radiusWorld = BabylonVector.TransformNormalFromFloatsToRef(
            sphere.radius,
            0,
            0,
            matrix,
            babylonAxis,
          ).length();
          if (!babylonSphere.isInFrustum(babylonPlanes)) continue;
          matrix.copyToArray(out, length);
          length += 16;
        }
        report(out, length);
      },
    },
  };
}
