import { call } from '../../batch/support/call.js';
import { coincide, type Operand, OUTPUT, overlap, TABLE } from '../../batch/support/operand.js';
import type { KernelMemory } from '../../wasm/memory.js';
import type { RunPiece } from '../team/messages.js';
import type { Team } from '../team/team.js';
import { type JobName, jobs } from './jobs.js';
import { cutArguments, forWorker, type Rows, rowsOf } from './rows.js';

/** A batch call, as a worker gets it. */
export interface BatchOrder {
  readonly name: JobName;
  readonly args: readonly unknown[];
  readonly rows: readonly Rows[];
}

/** A table outside the arena, such as a skin's matrices, is sent to each worker if it has no more numbers than this. */
const SMALL_TABLE = 2 ** 14;

/** Whether workers can reach the arrays, and no piece would write what another reads. */
function canShare(operands: readonly Operand[], memory: KernelMemory): boolean {
  const outputs = operands.filter(({ role }) => role === OUTPUT);
  return operands.every((operand) => {
    const isTable = operand.role === TABLE;
    if (operand.array.buffer !== memory.buffer) return isTable && operand.length <= SMALL_TABLE;
    return outputs.every((output) => !overlap(operand, output) || (!isTable && coincide(operand, output)));
  });
}

/** Checks a call now, and runs it in its turn: on the workers if that pays, and else on this thread. */
export async function runBatch(team: Team, name: JobName, given: never[]): Promise<unknown> {
  const { memory } = team;
  const job = jobs[name];
  const { out, args } = job.prepare(...given);
  const operands = call.operands.slice(0, call.used);
  const rows = operands.map(rowsOf);
  const { count } = rows.find(({ isTable }) => !isTable) as Rows;
  const shared = team.isWorthSharing(count * job.nanoseconds) && canShare(operands, memory);
  const order: BatchOrder | null = shared ? { name, args, rows: rows.map((one) => forWorker(one, memory)) } : null;
  call.end();
  return team.inTurn(name, async () => {
    const results = order
      ? await team.share(() => order, count, job.nanoseconds, job.whole ? count : 16)
      : [job.run(...cutArguments(args, rows, memory, 0, count))];
    return job.join ? job.join(results as never[], out as never) : out;
  });
}

/** The worker's side of `runBatch`. */
export function batchPieces({ name, args, rows }: BatchOrder, memory: KernelMemory): RunPiece {
  const job = jobs[name];
  return (first, count) => {
    const piece = cutArguments(args, rows, memory, first, count);
    call.firstRow = first;
    const result = job.runPiece ? job.runPiece(piece, first, count) : job.run(...piece);
    return job.join && result;
  };
}
