import type { Convention, Converter } from '../../conventions/index.js';
import { type Layout, readMatrix, writeMatrix } from '../../conventions/layouts.js';
import { textError } from '../../explain/text/errors.js';
import { checkedRotation } from '../../explain/text/pose.js';
import * as mat4 from '../../math/mat4/index.js';
import * as quat from '../../math/quat/index.js';
import type { Quat } from '../../types/index.js';

/** What the numbers stand for. Each is a flag of the command and a method of a `Converter`. */
export type Quantity = VectorQuantity | 'rotation' | MatrixQuantity;
type VectorQuantity = 'point' | 'direction' | 'normal';
export type MatrixQuantity = 'matrix' | 'camera' | 'view';

/** What the command was asked to do. */
export interface Job {
  converter: Converter;
  /** `--from`, where no `--from-camera` was given. */
  defaultCamera?: Convention;
  quantity?: Quantity;
  layout?: Layout;
  wxyz?: boolean;
  columns?: string;
  decimal?: 'point' | 'comma';
  out?: string;
  json?: boolean;
  /** What was assumed or left, which the user is told once the job has succeeded. */
  notices: Set<string>;
  /** Called with each converted row's numbers. */
  onRow?(numbers: number[]): void;
}

export function isMatrix(quantity: Quantity | undefined): quantity is MatrixQuantity {
  return quantity === 'matrix' || quantity === 'camera' || quantity === 'view';
}

/**
 * The function that converts one row's numbers: three of a vector, four of a rotation (`x, y, z, w`), seven of a pose
 * (a position, then a rotation), or those of a matrix in `layout`.
 */
export function rowConverter({ converter, quantity, layout }: Job, count: number): (numbers: number[]) => number[] {
  if (layout !== undefined) {
    const convert = converter[isMatrix(quantity) ? quantity : 'matrix'];
    return (numbers) => writeMatrix(convert(readMatrix(numbers, layout)), layout);
  }
  if (count === 4) return (numbers) => converter.rotation(checkedRotation(numbers));
  if (count === 3) return converter[(quantity ?? 'point') as 'point'];
  const turn = poseTurner(converter, isMatrix(quantity) ? quantity : 'matrix');
  return (numbers) => {
    const [position, rotation] = [numbers.slice(0, 3), turn(checkedRotation(numbers.slice(3)))];
    // A view's translation lies in the camera's own space.
    const moved =
      quantity === 'view' ? converter.view(mat4.translation(position)).slice(12, 15) : converter.point(position);
    return [...moved, ...rotation];
  };
}

/** A camera's rotation is converted as any other, and then turned by the one that its own axes need. */
function poseTurner(converter: Converter, quantity: MatrixQuantity): (rotation: number[]) => Quat {
  if (quantity === 'matrix') return (rotation) => converter.rotation(rotation);
  const { rotation: fix, scale } = mat4.decompose(converter.camera(mat4.identity()));
  const fault = 'The camera and its world differ in hand on one side, which no quaternion can hold. Use matrices.';
  if (scale[0] < 0) throw textError('unsupported', fault);
  if (quantity === 'camera') return (rotation) => quat.multiply(converter.rotation(rotation), fix);
  return (rotation) => quat.multiply(quat.conjugate(fix), converter.rotation(rotation));
}

/** The shortest text of a result, less the last-place noise of a change of unit. A number that only moved is exact. */
export function numberText(value: number, inputs: readonly number[]): string {
  return String(inputs.includes(value) || inputs.includes(-value) ? value : Number(value.toPrecision(15)));
}
