import type { Converter } from '../../conventions/index.js';
import { type Layout, writeMatrix } from '../../conventions/layouts.js';
import { explain } from '../../explain/index.js';
import { textError } from '../../explain/text/errors.js';
import { readParts } from '../../explain/text/vectors.js';
import { fromWxyz, toWxyz } from '../../math/quat/index.js';
import { describeReading, readMatrixFrom } from '../matrix-input.js';
import { printNotice } from '../terminal.js';
import type { ShortText } from '../text-input.js';
import { isMatrix, numberText, type Quantity, rowConverter } from './quantities.js';

/** A converted value: its numbers for programs, and its lines for people. */
export interface ConvertedValue {
  value: number[];
  lines: string[];
}

/** Converts one typed or pasted value. A matrix is printed in the layout that it came in, and `value` is a `Mat4`. */
export function convertValue(
  source: ShortText,
  converter: Converter,
  quantity: Quantity,
  { layout, wxyz }: { layout?: Layout; wxyz?: boolean },
): ConvertedValue {
  if (isMatrix(quantity)) {
    const reading = readMatrixFrom(source, layout, wxyz);
    const { parsed } = reading;
    checkFinite(parsed.matrix, quantity);
    if (parsed.assumed || parsed.notes) printNotice(describeReading(reading));
    const { warnings, intrinsics } = explain(parsed.matrix);
    for (const { code, message } of warnings) if (code === 'transposed') printNotice(message);
    if (intrinsics)
      printNotice("It looks like a pinhole camera's matrix, which gives pixels, but it was converted as a transform.");
    const value = converter[quantity](parsed.matrix);
    const cells = writeMatrix(value, parsed.layout).map((cell) => numberText(cell, parsed.matrix));
    const width = parsed.layout.startsWith('row-major') ? Math.ceil(Math.sqrt(cells.length)) : cells.length;
    const lines = cells.flatMap((_, index) =>
      index % width === 0 ? [cells.slice(index, index + width).join(', ')] : [],
    );
    return { value, lines };
  }

  const count = quantity === 'rotation' ? 4 : 3;
  const { numbers, isOrdered } = readParts(source.text, count);
  if (numbers.length !== count) {
    const parts = count === 3 ? 'x, y, z' : `a quaternion's ${wxyz ? 'w, x, y, z' : 'x, y, z, w'}`;
    throw textError('wrong-length', `--${quantity} takes ${count} numbers, ${parts}, but got ${numbers.length}.`);
  }
  checkFinite(numbers, quantity);
  const convert = rowConverter(converter, quantity, count, undefined);
  const converted = convert(count === 4 && wxyz && !isOrdered ? fromWxyz(numbers) : numbers);
  const value = wxyz && count === 4 ? toWxyz(converted) : converted;
  return { value, lines: [value.map((part) => numberText(part, numbers)).join(', ')] };
}

function checkFinite(numbers: number[], quantity: Quantity): void {
  const bad = numbers.find((value) => !Number.isFinite(value));
  if (bad !== undefined) throw textError('not-finite', `--${quantity} holds ${bad}, but must hold finite numbers.`);
}
