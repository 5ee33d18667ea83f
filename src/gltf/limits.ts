import { rangeError } from '../errors/index.js';
import { figure } from './messages.js';

/** How much a file may ask for. Each is far above what real models need, and is checked before memory is taken. */
const LIMITS = {
  'bytes in its files': 1_000_000_000,
  'bytes of JSON': 200_000_000,
  'bytes of decoded data': 1_500_000_000,
  'members of one list': 1_000_000,
  'meshes to draw': 500_000,
  'vertices to draw': 30_000_000,
  'indices to draw': 180_000_000,
  'morph weights to hold': 10_000_000,
  'morph offsets to add': 2_000_000_000,
};

export const MOST_FILE_BYTES = LIMITS['bytes in its files'];

export function checkLimit(amount: number, what: keyof typeof LIMITS): void {
  if (amount > LIMITS[what]) {
    const limit = LIMITS[what];
    const reason = `it is too large: ${figure(amount)} ${what}, where the limit is ${figure(limit)}`;
    throw rangeError('too-large', '', reason, { amount, limit, what });
  }
}

/** Refuses data that would swell out of all proportion: accessors may overlap, be compressed, or have no bytes at all. */
export function checkDecodedBytes(decoded: number, stored: number): void {
  checkLimit(decoded, 'bytes of decoded data');
  const most = 64_000_000 + 1000 * stored;
  if (decoded > most) {
    throw rangeError(
      'too-large',
      '',
      `it is too large: its counts claim ${figure(decoded)} bytes of decoded data, ` +
        `where the limit for ${figure(stored)} bytes of buffers is ${figure(most)}`,
      { amount: decoded, limit: most, what: 'bytes of decoded data' },
    );
  }
}
