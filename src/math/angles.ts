/** An angle in degrees, as radians. `radians(180)` is exactly `Math.PI`. */
export function radians(angle: number): number {
  return (angle / 180) * Math.PI;
}

/** An angle in radians, as degrees. `degrees(Math.PI)` is exactly 180. */
export function degrees(angle: number): number {
  return (angle / Math.PI) * 180;
}
