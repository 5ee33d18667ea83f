export function morph(base: usize, targets: usize, weights: usize, targetCount: u32, out: usize, length: u32): void {
  const bytes = length * 4;
  let at: u32 = 0;
  // Sixteen sums stay in registers while every target is added.
  for (; bytes - at >= 64; at += 64) {
    let a = v128.load(base + at);
    let b = v128.load(base + at, 16);
    let c = v128.load(base + at, 32);
    let d = v128.load(base + at, 48);
    for (let entry: u32 = 0; entry < targetCount * 4; entry += 4) {
      if (load<u32>(weights + entry) << 1 === 0) continue;
      const weight = v128.load32_splat(weights + entry);
      const target = load<u32>(targets + entry) + at;
      a = f32x4.add(a, f32x4.mul(weight, v128.load(target)));
      b = f32x4.add(b, f32x4.mul(weight, v128.load(target, 16)));
      c = f32x4.add(c, f32x4.mul(weight, v128.load(target, 32)));
      d = f32x4.add(d, f32x4.mul(weight, v128.load(target, 48)));
    }
    v128.store(out + at, a);
    v128.store(out + at, b, 16);
    v128.store(out + at, c, 32);
    v128.store(out + at, d, 48);
  }
  for (; at < bytes; at += 4) {
    let sum = load<f32>(base + at);
    for (let entry: u32 = 0; entry < targetCount * 4; entry += 4) {
      const weight = load<f32>(weights + entry);
      if (weight !== 0) sum += weight * load<f32>(load<u32>(targets + entry) + at);
    }
    store<f32>(out + at, sum);
  }
}
