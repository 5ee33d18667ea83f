// Matrices in packed arrays, as one would write them by hand: the benchmark's plain loops.

export function multiplyAt(a, left, b, right, out, to) {
  // biome-ignore format: a column a line
  const ax = a[left], ay = a[left + 1], az = a[left + 2], aw = a[left + 3],
        bx = a[left + 4], by = a[left + 5], bz = a[left + 6], bw = a[left + 7],
        cx = a[left + 8], cy = a[left + 9], cz = a[left + 10], cw = a[left + 11],
        dx = a[left + 12], dy = a[left + 13], dz = a[left + 14], dw = a[left + 15];
  for (let at = 0; at < 16; at += 4) {
    // biome-ignore format: one column
    const x = b[right + at], y = b[right + at + 1], z = b[right + at + 2], w = b[right + at + 3];
    out[to + at] = ax * x + bx * y + cx * z + dx * w;
    out[to + at + 1] = ay * x + by * y + cy * z + dy * w;
    out[to + at + 2] = az * x + bz * y + cz * z + dz * w;
    out[to + at + 3] = aw * x + bw * y + cw * z + dw * w;
  }
}

export function invertAt(m, out, at) {
  // biome-ignore format: a column a line
  const ax = m[at], ay = m[at + 1], az = m[at + 2], aw = m[at + 3],
        bx = m[at + 4], by = m[at + 5], bz = m[at + 6], bw = m[at + 7],
        cx = m[at + 8], cy = m[at + 9], cz = m[at + 10], cw = m[at + 11],
        dx = m[at + 12], dy = m[at + 13], dz = m[at + 14], dw = m[at + 15];
  // biome-ignore format: a vector a line
  const sx = ay * bz - az * by, sy = az * bx - ax * bz, sz = ax * by - ay * bx,
        tx = cy * dz - cz * dy, ty = cz * dx - cx * dz, tz = cx * dy - cy * dx,
        ux = ax * bw - bx * aw, uy = ay * bw - by * aw, uz = az * bw - bz * aw,
        vx = cx * dw - dx * cw, vy = cy * dw - dy * cw, vz = cz * dw - dz * cw;
  const scale = 1 / (sx * vx + sy * vy + sz * vz + tx * ux + ty * uy + tz * uz);
  out[at] = (by * vz - bz * vy + tx * bw) * scale;
  out[at + 1] = (az * vy - ay * vz - tx * aw) * scale;
  out[at + 2] = (dy * uz - dz * uy + sx * dw) * scale;
  out[at + 3] = (cz * uy - cy * uz - sx * cw) * scale;
  out[at + 4] = (bz * vx - bx * vz + ty * bw) * scale;
  out[at + 5] = (ax * vz - az * vx - ty * aw) * scale;
  out[at + 6] = (dz * ux - dx * uz + sy * dw) * scale;
  out[at + 7] = (cx * uz - cz * ux - sy * cw) * scale;
  out[at + 8] = (bx * vy - by * vx + tz * bw) * scale;
  out[at + 9] = (ay * vx - ax * vy - tz * aw) * scale;
  out[at + 10] = (dx * uy - dy * ux + sz * dw) * scale;
  out[at + 11] = (cy * ux - cx * uy - sz * cw) * scale;
  out[at + 12] = -(bx * tx + by * ty + bz * tz) * scale;
  out[at + 13] = (ax * tx + ay * ty + az * tz) * scale;
  out[at + 14] = -(dx * sx + dy * sy + dz * sz) * scale;
  out[at + 15] = (cx * sx + cy * sy + cz * sz) * scale;
}

export function composeAt(translations, rotations, scales, out, node) {
  // biome-ignore format: a value a line
  const x = rotations[4 * node], y = rotations[4 * node + 1], z = rotations[4 * node + 2], w = rotations[4 * node + 3],
        u = 2 * scales[3 * node], v = 2 * scales[3 * node + 1], s = 2 * scales[3 * node + 2];
  const at = 16 * node;
  out[at] = (0.5 - y * y - z * z) * u;
  out[at + 1] = (x * y + w * z) * u;
  out[at + 2] = (x * z - w * y) * u;
  out[at + 4] = (x * y - w * z) * v;
  out[at + 5] = (0.5 - x * x - z * z) * v;
  out[at + 6] = (y * z + w * x) * v;
  out[at + 8] = (x * z + w * y) * s;
  out[at + 9] = (y * z - w * x) * s;
  out[at + 10] = (0.5 - x * x - y * y) * s;
  out[at + 12] = translations[3 * node];
  out[at + 13] = translations[3 * node + 1];
  out[at + 14] = translations[3 * node + 2];
  out[at + 3] = out[at + 7] = out[at + 11] = 0;
  out[at + 15] = 1;
}
