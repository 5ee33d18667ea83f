// A pose's properties, by their bits in a coverage.
import {
  COVERAGE_BYTES,
  MIXER_KIND_BYTES,
  MIXER_PROPERTIES,
  MIXER_WEIGHT,
  PROPERTY_BYTES,
  PROPERTY_NODE,
} from '../../layouts/poses';

/** The property of the lowest bit of the word that lies `word` bytes into a coverage. */
export function indexOf(word: u32, bits: u32): u32 {
  return word * (32 / COVERAGE_BYTES) + ctz(bits);
}

export function recordOf(mixer: usize, index: u32): usize {
  return load<u32>(mixer, MIXER_PROPERTIES) + index * PROPERTY_BYTES;
}

export function shareOf(mixer: usize, property: usize, mask: usize): f64 {
  const weight = load<f64>(mixer, MIXER_WEIGHT);
  return mask
    ? weight * load<f64>(mask + load<u32>(mixer, MIXER_KIND_BYTES) + load<u32>(property, PROPERTY_NODE) * 8)
    : weight;
}

export function areSame(a: usize, b: usize, size: u32): bool {
  if (size === 1) return load<u64>(a) === load<u64>(b);
  const tail = size * 8 - 16;
  const differences = v128.xor(v128.load(a), v128.load(b));
  return !v128.any_true(v128.or(differences, v128.xor(v128.load(a + tail), v128.load(b + tail))));
}

/** A field of a mask for a word of properties. Single numbers are not counted by node, and so give `otherwise`. */
export function maskBits(mixer: usize, field: usize, word: u32, otherwise: u32): u32 {
  const kindBytes = load<u32>(mixer, MIXER_KIND_BYTES);
  return word < 4 * kindBytes ? load<u32>(field + (word % kindBytes)) : otherwise;
}
