import { rangeError } from '../../errors/index.js';
import { coincide, INPUT, Operand, OUTPUT, overlap, TABLE } from './operand.js';
import { arenaWorkspace, hasArenas, privateWorkspace, type Workspace } from './workspace.js';

/** Slots begin on cache lines. */
const padded = (bytes: number): number => (bytes + 63) & ~63;

/** A call that needs more staging than this is cut into pieces, which stay in the cache. */
const WHOLE_BYTES = 2 ** 18;
const PIECE_BYTES = 2 ** 16;

/**
 * The arrays of the call in progress, and the plan for running it. A function first describes its arguments, which
 * checks them and touches no memory; then it asks for a `plan`, runs its kernel on each piece, and calls `end`.
 */
class Call {
  caller = '';
  /** The first `used` are this call's, in the order in which they were described. */
  readonly operands: Operand[] = [];
  used = 0;
  /** The rows of each piece. */
  piece = 0;
  /** Where the room that `plan` was asked to spare begins. */
  spare = 0;
  /** What a message adds to a row's number: a pool's worker is given only a part of the user's arrays. */
  firstRow = 0;

  begin(caller: string): void {
    if (this.used !== 0) this.end();
    this.caller = caller;
  }

  /** An input of any number of rows, or of as many as `like` has. */
  input(name: string, value: unknown, size: number, accepts: number, like: Operand | null = null): Operand {
    return this.#add(name, INPUT, value, size, accepts, like);
  }

  table(name: string, value: unknown, size: number, accepts: number): Operand {
    return this.#add(name, TABLE, value, size, accepts, null);
  }

  /** An output. If its rows are as large as those of `like`, the kernel must be able to write over that input. */
  output(name: string, value: unknown, size: number, accepts: number, like: Operand | null): Operand {
    const operand = this.#add(name, OUTPUT, value, size, accepts, like);
    if (like !== null && like.width === operand.width && like.size === size) operand.partner = like;
    return operand;
  }

  /**
   * Prepares to run `count` rows in `arena`, or else in the private memory: gives each operand that needs one a slot,
   * and sets `piece`. Inputs that an output would spoil are copied. The first `reserved` bytes of the staging are left
   * alone, and so are `spareRow` bytes for each row of a piece, at `spare`.
   */
  plan(count: number, arena = this.locate(), spareRow = 0, reserved = 0, pieceBytes = PIECE_BYTES): Workspace {
    const { operands, used } = this;
    let rowBytes = spareRow;
    for (let index = 0; index < used; index++) {
      const operand = operands[index];
      if (arena === null) operand.address = 0;
      operand.slot = operand.role !== TABLE && (operand.address === 0 || operand.stride !== operand.size) ? -1 : 0;
      if (operand.slot !== 0 && !operand.partner?.slot) rowBytes += operand.size * operand.width;
    }
    const padding = 64 * used + 128;
    const whole = count * rowBytes + padding <= Math.max(WHOLE_BYTES, pieceBytes);
    // A multiple of 16 rows leaves no tail but the last.
    this.piece = whole ? count : Math.max(16, Math.floor((pieceBytes - padding) / rowBytes) & ~15);
    // With one piece and no arena, every input is read before any output is written.
    if (!whole && arena === null) this.separate();

    const space = arena ?? privateWorkspace();
    this.spare = space.staging + padded(reserved);
    let next = this.spare + padded(spareRow * this.piece);
    for (let index = 0; index < used; index++) {
      const operand = operands[index];
      if (operand.slot === 0) continue;
      operand.slot = operand.partner?.slot || next;
      if (operand.slot === next) next += padded(this.piece * operand.size * operand.width);
    }
    return space;
  }

  /** Forgets the latest operand, which was only to be checked. */
  drop(): void {
    this.operands[--this.used].array = null as never;
  }

  end(): void {
    for (let index = 0; index < this.used; index++) this.operands[index].array = null as never;
    this.used = 0;
  }

  #add(name: string, role: number, value: unknown, size: number, accepts: number, like: Operand | null): Operand {
    if (this.used === this.operands.length) this.operands.push(new Operand());
    const operand = this.operands[this.used++];
    operand.describe(this.caller, name, role, value, size, accepts);
    if (like !== null && operand.count !== like.count) this.#refuseCount(operand, like);
    return operand;
  }

  #refuseCount(operand: Operand, like: Operand): never {
    const { name, count, size } = operand;
    throw rangeError(
      'wrong-length',
      this.caller,
      `${name} holds ${count} (of ${size} ${size === 1 ? 'number' : 'numbers'} each), but ${like.name} holds ${like.count}.`,
      { argument: name, count, expected: like.count },
    );
  }

  /** Finds the arena that holds the longest of the arrays, if any does, and the address of each array in it. */
  locate(): Workspace | null {
    if (!hasArenas()) return null;
    const { operands, used } = this;
    let arena: Workspace | null = null;
    let longest = -1;
    for (let index = 0; index < used; index++) {
      const operand = operands[index];
      const { byteOffset } = operand.array;
      // No array of an arena begins at 0, and most others do. Reading a buffer is slow.
      if (byteOffset === 0) {
        operand.address = 0;
        continue;
      }
      const { buffer } = operand.array;
      if (arena === null || buffer !== arena.memory.buffer) {
        operand.address = 0;
        const other: Workspace | undefined = operand.length > longest ? arenaWorkspace(buffer) : undefined;
        if (other === undefined) continue;
        for (let earlier = 0; earlier < index; earlier++) operands[earlier].address = 0;
        arena = other;
      }
      operand.address = byteOffset + operand.offset * operand.width;
      longest = Math.max(longest, operand.length);
    }
    if (arena !== null) this.separate();
    return arena;
  }

  /** Copies each input that an output would write over before it is read. */
  separate(): void {
    const { operands, used } = this;
    for (let last = used - 1; last > 0 && operands[last].role === OUTPUT; last--) {
      for (let index = 0; operands[index].role !== OUTPUT; index++) {
        const input = operands[index];
        if (
          input.spoilable &&
          overlap(input, operands[last]) &&
          (input.role === TABLE || !coincide(input, operands[last]))
        ) {
          input.detach();
          input.address = 0;
        }
      }
    }
  }
}

export const call = /* @__PURE__ */ new Call();
