// Checks a user's mesh at the door, and brings its arrays to the few forms that the loops are written for.
import { rangeError, typeError } from '../errors/index.js';
import type { Mesh, MeshAttribute } from './mesh-types.js';

export type Floats = Float32Array | Float64Array;

/** A checked mesh. Its arrays may be the user's own, so they are never written. */
export interface Triangles {
  readonly positions: Floats;
  readonly indices: Uint32Array;
}

/** Leaves room to add and subtract coordinates in single precision. */
export const LARGEST_COORDINATE = 1e36;

export function readMesh(caller: string, mesh: Mesh): Triangles {
  const positions = readAttribute(caller, 'positions', mesh?.positions, 3);
  return { positions, indices: readIndices(caller, mesh.indices, positions.length / 3) };
}

export function readAttribute(caller: string, name: string, attribute: MeshAttribute, size: number): Floats {
  const packed = packAttribute(caller, name, attribute, size);
  checkValues(caller, name, packed, size);
  return packed;
}

/** The attribute as packed floats, with no digit lost. Its shape is checked, but not its values. */
export function packAttribute(caller: string, name: string, attribute: MeshAttribute, size: number): Floats {
  if (isArray(attribute)) {
    if (attribute.length % size !== 0) {
      throw rangeError(
        'wrong-length',
        caller,
        `${name} has ${attribute.length} numbers, but must have ${size} a vertex.`,
        { argument: name, length: attribute.length },
      );
    }
    if (attribute instanceof Float32Array || attribute instanceof Float64Array) return attribute;
    return new Float64Array(attribute);
  }
  if (!isArray(attribute?.array) || attribute.stride === undefined) {
    throw typeError('wrong-type', caller, `${name} must be a flat array of numbers, or { array, offset, stride }.`, {
      argument: name,
    });
  }
  const { array, offset = 0, stride } = attribute;
  if (!Number.isInteger(stride) || stride < size) {
    throw rangeError(
      'out-of-range',
      caller,
      `the stride of ${name} is ${stride}, but must be a whole number, ${size} or more.`,
      { argument: `${name}.stride`, value: stride },
    );
  }
  if (!Number.isInteger(offset) || offset < 0) {
    throw rangeError(
      'out-of-range',
      caller,
      `the offset of ${name} is ${offset}, but must be a whole number, 0 or more.`,
      { argument: `${name}.offset`, value: offset },
    );
  }
  const fitting = Math.max(0, Math.floor((array.length - offset - size) / stride) + 1);
  const { count = fitting } = attribute;
  if (!Number.isInteger(count) || count < 0 || count > fitting) {
    throw rangeError(
      'out-of-range',
      caller,
      `the count of ${name} is ${count}, but must be a whole number from 0 to ${fitting}.`,
      { argument: `${name}.count`, value: count },
    );
  }
  const packed = array instanceof Float32Array ? new Float32Array(count * size) : new Float64Array(count * size);
  for (let vertex = 0; vertex < count; vertex++) {
    for (let part = 0; part < size; part++) packed[vertex * size + part] = array[offset + vertex * stride + part];
  }
  return packed;
}

export function checkValues(caller: string, name: string, values: Floats, size: number): void {
  for (let index = 0; index < values.length; index++) {
    if (!(Math.abs(values[index]) <= LARGEST_COORDINATE)) {
      throw rangeError(
        Number.isFinite(values[index]) ? 'out-of-range' : 'not-finite',
        caller,
        `${name} holds ${values[index]} at vertex ${Math.floor(index / size)}, ` +
          `but must hold finite numbers, at most ${LARGEST_COORDINATE} in size.`,
        { argument: name, index, value: values[index] },
      );
    }
  }
}

export function readIndices(caller: string, indices: Mesh['indices'], vertexCount: number): Uint32Array {
  if (indices == null) {
    if (vertexCount % 3 !== 0) {
      throw rangeError(
        'wrong-length',
        caller,
        `there are ${vertexCount} vertices, but without indices a triangle takes 3.`,
        { argument: 'positions', length: 3 * vertexCount },
      );
    }
    return new Uint32Array(vertexCount).map((_, index) => index);
  }
  if (!isArray(indices))
    throw typeError('wrong-type', caller, 'indices must be a flat array of numbers.', { argument: 'indices' });
  if (indices.length % 3 !== 0) {
    throw rangeError('wrong-length', caller, `indices has ${indices.length} numbers, but must have 3 a triangle.`, {
      argument: 'indices',
      length: indices.length,
    });
  }
  for (let index = 0; index < indices.length; index++) {
    const vertex = indices[index];
    if (vertex >>> 0 !== vertex || vertex >= vertexCount) {
      throw rangeError(
        'out-of-range',
        caller,
        `indices[${index}] is ${vertex}, but must be a whole number from 0 and below ${vertexCount}, ` +
          'the number of vertices.',
        { argument: 'indices', index, value: vertex },
      );
    }
  }
  return indices instanceof Uint32Array ? indices : new Uint32Array(indices);
}

function isArray(value: unknown): value is ArrayLike<number> {
  const array = value as ArrayLike<unknown> | undefined;
  return typeof array?.length === 'number' && (array.length === 0 || typeof array[0] === 'number');
}
