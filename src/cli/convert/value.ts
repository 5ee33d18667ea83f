import { writeMatrix } from '../../conventions/layouts.js';
import { explain } from '../../explain/index.js';
import { textError } from '../../explain/text/errors.js';
import { readVector } from '../../explain/text/read.js';
import { inRowsOf } from '../../explain/text/table.js';
import { toWxyz } from '../../math/quat/index.js';
import { describeReading, readMatrixFrom } from '../matrix-input.js';
import type { ShortText } from '../text-input.js';
import { isMatrix, type Job, type MatrixQuantity, numberText, rowConverter } from './quantities.js';

/** A converted value: its numbers for programs, and its lines for people. */
interface ConvertedValue {
  value: number[];
  lines: string[];
}

const PINHOLE = "It looks like a pinhole camera's matrix, which gives pixels, but it was converted as a transform.";

/** Converts one typed or pasted value. */
export function convertValue(source: ShortText, job: Job): ConvertedValue {
  const { quantity, wxyz } = job;
  if (isMatrix(quantity)) return convertMatrix(source, quantity, job);
  const count = quantity === 'rotation' ? 4 : 3;
  const numbers = readVector(source.text, count, wxyz);
  if (numbers.length !== count) {
    const parts = count === 3 ? 'x, y, z' : `a quaternion's ${wxyz ? 'w, x, y, z' : 'x, y, z, w'}`;
    throw textError('wrong-length', `--${quantity} takes ${count} numbers, ${parts}, but got ${numbers.length}.`);
  }
  checkFinite(numbers, job);
  const converted = rowConverter(job, count)(numbers);
  const value = wxyz && count === 4 ? toWxyz(converted) : converted;
  return { value, lines: [value.map((part) => numberText(part, numbers)).join(', ')] };
}

/** A matrix is printed in the layout that it came in, and `value` is a `Mat4`. */
function convertMatrix(source: ShortText, quantity: MatrixQuantity, job: Job): ConvertedValue {
  const reading = readMatrixFrom(source, job.layout, job.wxyz);
  const { matrix, layout, assumed, notes } = reading.parsed;
  checkFinite(matrix, job);
  if (assumed || notes) job.notices.add(describeReading(reading));
  const { warnings, intrinsics } = explain(matrix);
  for (const { code, message } of warnings) if (code === 'transposed') job.notices.add(message);
  if (intrinsics) job.notices.add(PINHOLE);
  const value = job.converter[quantity](matrix);
  const cells = writeMatrix(value, layout);
  const rows = layout.startsWith('row-major') ? inRowsOf(Math.ceil(Math.sqrt(cells.length)), cells) : [cells];
  return { value, lines: rows.map((row) => row.map((cell) => numberText(cell, matrix)).join(', ')) };
}

function checkFinite(numbers: number[], { quantity }: Job): void {
  const bad = numbers.find((value) => !Number.isFinite(value));
  if (bad !== undefined) throw textError('not-finite', `--${quantity} holds ${bad}, but must hold finite numbers.`);
}
