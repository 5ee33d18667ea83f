import fc from 'fast-check';
import { expect, test } from 'vitest';
import { seededRandom } from '../../bench/harness.js';
import { Heap } from '../../src/wasm/heap.js';
import { createMemory, KernelMemory, PAGE_BYTES } from '../../src/wasm/memory.js';

const steps = fc.array(fc.oneof(fc.record({ bytes: fc.nat(50_000) }), fc.record({ free: fc.nat() })), {
  minLength: 20,
  maxLength: 60,
});

test.each([
  ['WebAssembly memory', () => createMemory(1, 1000)],
  ['a plain buffer', () => new KernelMemory(new ArrayBuffer(PAGE_BYTES))],
])('in %s, blocks keep their bytes through any growth and freeing, and the gaps join up again', (_, create) => {
  const property = fc.property(steps, (steps) => {
    const heap = new Heap(create());
    const blocks = [];
    for (const [mark, { bytes, free }] of steps.entries()) {
      if (free === undefined) blocks.push({ mark, bytes, pointer: heap.store(new Uint8Array(bytes).fill(mark)) });
      else if (blocks.length > 0) heap.free(blocks.splice(free % blocks.length, 1)[0].pointer);
    }
    for (const { mark, bytes, pointer } of blocks) {
      expect(pointer % 64).toBe(0);
      expect(heap.memory.uint8.subarray(pointer, pointer + bytes).filter((byte) => byte === mark).length).toBe(bytes);
      heap.free(pointer);
    }
    expect([heap.bytesInUse, heap.allocate(4e6)]).toEqual([0, 64]);
  });
  fc.assert(property, { numRuns: 30 });
});

test('a heap that is out of memory says so, and works on', () => {
  const heap = new Heap(createMemory(1, 2));
  expect(() => heap.allocate(3 * PAGE_BYTES)).toThrow(/out of memory/);
  const pointer = heap.allocate(PAGE_BYTES);
  heap.free(pointer);
  expect(() => heap.free(pointer)).toThrow(/no block/);
});

test('a heap keeps to its range, and blocks that come and go in any order take little more than they hold', () => {
  const heap = new Heap(createMemory(256, 256), 4096, 2 ** 24);
  const random = seededRandom(3);
  const size = () => Math.ceil(64 * 2 ** (9 * random()));
  const blocks = Array.from({ length: 1000 }, () => heap.take(size()));
  let [lowest, highest, fullest] = [Infinity, 0, 0];
  for (let step = 0; step < 50_000; step++) {
    const index = Math.floor(random() * blocks.length);
    heap.release(blocks[index]);
    blocks[index] = heap.take(size());
    lowest = Math.min(lowest, blocks[index].start);
    highest = Math.max(highest, blocks[index].start + blocks[index].size);
    fullest = Math.max(fullest, heap.bytesInUse);
  }
  expect(lowest).toBe(4096);
  expect(highest / fullest).toBeLessThan(1.2);
  for (const bytes of [2 ** 24, 2 ** 32, 2 ** 40]) {
    expect(() => heap.take(bytes)).toThrow(expect.objectContaining({ code: 'out-of-memory' }));
  }
});
