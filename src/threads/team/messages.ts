import { type ErrorParts, isTrihedronError } from '../../errors/index.js';
import type { SharedMemory } from './shared-memory.js';

/** A worker's first message. */
export interface Start extends SharedMemory {
  readonly thread: number;
}

/** Work on `count` rows, of which a worker takes `piece` at a time for as long as any are left. */
export interface Task<Job = unknown> {
  readonly job: Job;
  readonly count: number;
  readonly piece: number;
}

/** What came of the piece that begins at the row `first`. */
export type Outcome = { readonly first: number } & ({ readonly result: unknown } | Failure);

/** What a worker caught. A message keeps an error's class and text but not its parts, so those go beside it. */
interface Failure {
  readonly error: unknown;
  readonly parts?: ErrorParts;
}

export function failureOf(error: unknown): Failure {
  if (!isTrihedronError(error)) return { error };
  const { code, caller, reason, details } = error;
  return { error, parts: { code, caller, reason, details } };
}

export function errorOf({ error, parts }: Failure): unknown {
  return parts ? Object.assign(error as Error, parts) : error;
}

/** Does the rows from `first` on. */
export type RunPiece = (first: number, rows: number) => unknown;
