/** For each vertex, the first that has the same numbers in all the arrays. */
export function findRepeats(count: number, given: (Float32Array | Uint16Array | undefined)[]): Uint32Array {
  const arrays = given.flatMap((array) =>
    array instanceof Float32Array ? new Uint32Array(array.buffer, array.byteOffset, array.length) : (array ?? []),
  );
  const hashes = new Int32Array(count);
  for (const array of arrays) {
    for (let vertex = 0, at = 0, size = array.length / count; vertex < count; vertex++) {
      let hash = hashes[vertex];
      for (const end = at + size; at < end; at++) hash = Math.imul(hash ^ (hash >>> 15) ^ array[at], 0x9e3779b1);
      hashes[vertex] = hash;
    }
  }
  const areSame = (a: number, b: number) =>
    hashes[a] === hashes[b] &&
    arrays.every((array) => {
      const size = array.length / count;
      for (let at = 0; at < size; at++) if (array[a * size + at] !== array[b * size + at]) return false;
      return true;
    });

  const shift = Math.clz32(count * 2 + 1);
  const table = new Int32Array(1 << (32 - shift)).fill(-1);
  return new Uint32Array(count).map((_, vertex) => {
    let bucket = hashes[vertex] >>> shift;
    while (table[bucket] >= 0 && !areSame(table[bucket], vertex)) bucket = (bucket + 1) % table.length;
    if (table[bucket] < 0) table[bucket] = vertex;
    return table[bucket];
  });
}
