/** A worker's first message. */
export interface Start {
  readonly wasm: WebAssembly.Memory;
  readonly thread: number;
}

/** Work on `count` rows, of which a worker takes `piece` at a time for as long as any are left. */
export interface Task<Job = unknown> {
  readonly job: Job;
  readonly count: number;
  readonly piece: number;
}

/** What came of the piece that begins at the row `first`. */
export type Outcome = { readonly first: number } & ({ readonly result: unknown } | { readonly error: unknown });

/** Does the rows from `first` on. */
export type RunPiece = (first: number, rows: number) => unknown;
