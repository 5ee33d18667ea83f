/**
 * Vertices that lie apart in an array, as in an interleaved buffer. All three numbers count elements, not bytes.
 * What lies between the vertices is never written.
 */
export interface Strided<Numbers = Float32Array> {
  readonly array: Numbers;
  /** Where the first vertex begins; 0 unless given. */
  readonly offset?: number;
  /** From the start of one vertex to the start of the next. */
  readonly stride: number;
  /** How many vertices there are; as many as fit unless given. */
  readonly count?: number;
}

/** Vertices, tightly packed or strided. */
export type VertexArray<Numbers = Float32Array> = Numbers | Strided<Numbers>;

/** The parts of many transforms. One that is left out does nothing. */
export interface TransformArrays {
  /** Three numbers each. */
  readonly translations?: VertexArray;
  /** Unit quaternions, `x, y, z, w`. */
  readonly rotations?: VertexArray;
  /** Three numbers each. */
  readonly scales?: VertexArray;
}
