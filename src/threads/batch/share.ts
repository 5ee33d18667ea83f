import { call } from '../../batch/support/call.js';
import { coincide, type Operand, OUTPUT, overlap, TABLE } from '../../batch/support/operand.js';
import type { KernelMemory } from '../../wasm/memory.js';
import type { RunPiece } from '../team/messages.js';
import type { Team } from '../team/team.js';
import type { Job, JobName } from './jobs.js';
import { cut, forWorker, type Rows, rowsOf } from './rows.js';

/** A batch call, as a worker gets it. */
export interface BatchOrder {
  readonly name: JobName;
  readonly values: unknown;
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
export async function runBatch(team: Team, name: JobName, job: Job, args: never[]): Promise<unknown> {
  const { memory } = team;
  const { out, values } = job.check(...args);
  const operands = call.operands.slice(0, call.used);
  const rows = operands.map(rowsOf);
  const { count } = rows.find(({ isTable }) => !isTable) as Rows;
  const shared = team.isWorthSharing(count * job.nanoseconds) && canShare(operands, memory);
  const order: BatchOrder | null = shared ? { name, values, rows: rows.map((one) => forWorker(one, memory)) } : null;
  call.end();
  return team.inTurn(name, async () => {
    const results = order
      ? await team.share(() => order, count, job.nanoseconds, job.whole ? count : 16)
      : [job.run(values, cut(rows, memory, 0, count) as never)];
    return job.join ? job.join(results as never[], out) : out;
  });
}

/** The worker's side of `runBatch`. */
export function batchPieces(job: Job, { values, rows }: BatchOrder, memory: KernelMemory): RunPiece {
  return (first, count) => {
    const arrays = cut(rows, memory, first, count) as never;
    call.firstRow = first;
    const result = job.runPiece ? job.runPiece(values, arrays, first, count) : job.run(values, arrays);
    return job.join && result;
  };
}
