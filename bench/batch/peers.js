// The peers' values, in each form that they can take. A process or page uses one form, so that no code sees two.
import { PerformanceConfigurator } from '@babylonjs/core/Engines/performanceConfigurator.js';
import { Matrix } from '@babylonjs/core/Maths/math.vector.js';
import { Matrix4 } from 'three';
import * as wgpuMatrix from 'wgpu-matrix';

export const FORMS = ['Float32Array', 'plain arrays'];

/** `own` makes a value for gl-matrix or wgpu-matrix from a plain array, and `wgpu` is the API for such values. */
export function chooseForm(form) {
  const typed = form === 'Float32Array';
  PerformanceConfigurator.SetMatrixPrecision(!typed);
  const { vec3, vec3n, quat, quatn, mat4, mat4n } = wgpuMatrix;
  return {
    own: typed ? (numbers) => new Float32Array(numbers) : asDoubles,
    wgpu: typed ? { vec3, quat, mat4 } : { vec3: vec3n, quat: quatn, mat4: mat4n },
  };
}

/** A plain array that V8 holds as packed doubles, whatever its numbers: the quickest kind. */
export function asDoubles(numbers) {
  const array = [0.5];
  for (let index = 0; index < numbers.length; index++) array[index] = numbers[index];
  return array;
}

export const threeMatrix = (numbers) => new Matrix4().fromArray(numbers);
export const babylonMatrix = (numbers) => Matrix.FromArray(numbers);

/** The numbers of a contender's result: a packed array, or a list of values of any peer. */
export function numbersOf(result) {
  if (ArrayBuffer.isView(result)) return result;
  return result.flatMap((value) => [...(value.asArray?.() ?? value.toArray?.() ?? value)]);
}
