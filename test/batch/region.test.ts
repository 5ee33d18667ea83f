import fc from 'fast-check';
import { expect, test } from 'vitest';
import { Region } from '../../src/batch/support/region.js';
import { createMemory } from '../../src/wasm/memory.js';

const BYTES = 60_000;
const step = fc.oneof(fc.record({ length: fc.nat(200) }), fc.record({ back: fc.nat() }));

test('whatever a region lends and takes back, each array begins as zeros, keeps its bytes, and all join up again', () => {
  const memory = createMemory(2, 2);
  const property = fc.property(fc.array(step, { minLength: 20, maxLength: 60 }), (steps) => {
    const region = new Region(memory, 64, BYTES);
    const leases = [];
    const bytesOf = ({ pointer, end }) => memory.uint8.subarray(pointer, end);
    memory.uint8.fill(0);
    for (const [index, { length, back }] of steps.entries()) {
      if (back === undefined) {
        const lease = { ...region.take('take', 4 * length, 4), mark: index + 1 };
        expect(bytesOf(lease).some(Boolean)).toBe(false);
        bytesOf(lease).fill(lease.mark);
        leases.push(lease);
      } else if (leases.length > 0) {
        region.giveBack(leases.splice(back % leases.length, 1)[0]);
      }
    }
    for (const lease of leases) {
      expect(bytesOf(lease).every((byte) => byte === lease.mark)).toBe(true);
      region.giveBack(lease);
    }
    expect(region.take('take', BYTES, 4).pointer).toBe(64);
    expect(() => region.take('take', 4, 4)).toThrow('4 bytes are needed, and 0 are left');
  });
  fc.assert(property, { numRuns: 50 });
});
