/** Hands out ranges of a kernel memory, each aligned to 16 bytes or more. Either call may grow the memory. */
export interface Allocator {
  allocate(bytes: number): number;
  store(array: ArrayBufferView): number;
}
