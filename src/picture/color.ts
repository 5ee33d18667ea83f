import type { Color } from './shape.js';

export function fromSrgb(value: number): number {
  return value <= 0.04045 ? value / 12.92 : ((value + 0.055) / 1.055) ** 2.4;
}

export function toSrgb(value: number): number {
  return value <= 0.0031308 ? value * 12.92 : 1.055 * value ** (1 / 2.4) - 0.055;
}

/** A colour as CSS writes it, such as 0xff8000. */
export function fromHex(hex: number): Color {
  return [fromSrgb((hex >> 16) / 255), fromSrgb(((hex >> 8) & 255) / 255), fromSrgb((hex & 255) / 255), 1];
}
