// How a batch function is declared to a pool, which checks a call on one thread and runs ranges of its rows on others.
import { call } from './call.js';
import type { Operand } from './operand.js';

/** Stands among a call's arguments for one of its operands, of which each thread gets some rows. */
export interface StandIn {
  readonly operand: number;
}

/** A batch function, as a pool runs it. Each is declared beside its function. */
export interface Job {
  readonly run: (...args: never[]) => unknown;
  /** About what a row takes on one thread. It decides only whether and how finely work is shared. */
  readonly nanoseconds: number;
  /** Set where a row depends on earlier rows. */
  readonly whole?: true;
  /**
   * Checks a call, which leaves its operands in `call`. It gives the call's `out`, and the arguments for `run`: copies
   * of the single values, and a stand-in for each array.
   */
  prepare(...args: never[]): { out: unknown; args: unknown[] };
  /** What a worker runs in place of `run`, where pieces cannot write their results in place. */
  runPiece?(args: never[], first: number, rows: number): unknown;
  /** The call's result from those of its pieces, if it is not `out`. */
  join?(results: never[], out: never): unknown;
}

/** The stand-in for an operand of the call in progress, or `undefined` for one that it lacks. */
export function standIn(operand: Operand | null): StandIn | undefined {
  return operand ? { operand: call.operands.indexOf(operand) } : undefined;
}

/** A stand-in for each operand of the call in progress, in the order in which they were described. */
export function standIns(): StandIn[] {
  return Array.from({ length: call.used }, (_, operand) => ({ operand }));
}
