// Passes matrices to and from gl-matrix and Babylon.js. Run it with `npx tsx examples/other-libraries.ts`.
// All three keep the translation at 12, 13, 14, so nothing is transposed. dom-matrix.ts does the same for the DOM.
import { Matrix, Vector3 } from '@babylonjs/core/Maths/math.vector.js';
import * as gl from 'gl-matrix';
import { conventions, mat4, quat, radians } from 'trihedron';

const format = (values: ArrayLike<number>) => Array.from(values, (value) => Number(value.toFixed(4))).join(', ');
const ours = mat4.compose({ translation: [1, 2, 3], rotation: quat.fromAxisAngle([0, 0, 1], radians(90)) });

// gl-matrix reads a Mat4 as it is, and any input here may be one of its arrays.
console.log(`gl-matrix moves a point to ${format(gl.vec3.transformMat4(gl.vec3.create(), [1, 0, 0], ours))}`);
const theirs = gl.mat4.fromScaling(gl.mat4.create(), [2, 2, 2]);
const product = mat4.multiply(theirs, ours);
console.log(`Its matrix times ours moves it to ${format(mat4.transformPoint(product, [1, 0, 0]))}`);
// An `out` is a plain array. `store` is the way into a typed one.
mat4.store(product, theirs);
console.log(`Stored back, its translation is ${format(gl.mat4.getTranslation(gl.vec3.create(), theirs))}`);

// Babylon.js has row vectors stored by row: the same sixteen numbers, but its `a.multiply(b)` is `chain(a, b)`.
const inBabylon = Matrix.FromArray(ours);
console.log(
  `Babylon.js moves a point to ${format(Vector3.TransformCoordinates(Vector3.Right(), inBabylon).asArray())}`,
);
const scaled = inBabylon.multiply(Matrix.Scaling(2, 2, 2));
console.log(`Its product equals ours: ${mat4.equals(scaled.m, product, 1e-6)}`);
// Its world is left-handed unless the scene says otherwise. A transform from a glTF world needs converting for that.
const mirrored = Matrix.FromArray(conventions.between('gltf', 'babylon').matrix(ours));
console.log(`In its left-handed world the translation is ${format(mirrored.getTranslation().asArray())}`);
