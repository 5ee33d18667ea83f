// The translations, rotations and scales of the call in progress.
import { typeError } from '../../errors/index.js';
import type { TransformArrays, VertexArray } from '../array-types.js';
import { call } from './call.js';
import { standIn } from './job.js';
import { FLOAT32, STRIDED } from './kinds.js';
import type { Operand } from './operand.js';

export let translations: Operand | null = null;
export let rotations: Operand | null = null;
export let scales: Operand | null = null;

function describePart(name: string, value: VertexArray | undefined, size: number): Operand | null {
  return value === undefined
    ? null
    : call.input(name, value, size, FLOAT32 | STRIDED, call.used ? call.operands[0] : null);
}

/** Checks the argument `name`. Each part must have as many rows as the call's first operand. */
export function describeParts(name: string, parts: TransformArrays): void {
  translations = describePart('translations', parts?.translations, 3);
  rotations = describePart('rotations', parts?.rotations, 4);
  scales = describePart('scales', parts?.scales, 3);
  if (!translations && !rotations && !scales) {
    throw typeError('wrong-type', call.caller, `${name} has none of translations, rotations and scales.`, {
      argument: name,
    });
  }
}

/** The parts as an argument for a pool's job. */
export function partStandIns() {
  return { translations: standIn(translations), rotations: standIn(rotations), scales: standIn(scales) };
}
