import { rangeError } from '../../errors/index.js';

/** Throws the error for a bad argument. `caller` is the function's whole name. */
export function refuse(caller: string, argument: string, value: unknown, rule: string, code = 'out-of-range'): never {
  const details = code === 'unknown-name' ? { argument, name: value } : { argument, value };
  throw rangeError(code, caller, `${argument} is ${value}, but must be ${rule}.`, details);
}

export function refuseSingular(caller: string, argument: string): never {
  return refuse(caller, argument, 'singular', 'invertible', 'singular');
}

export function checkPositive(caller: string, name: string, value: number): number {
  return value > 0 && value < Infinity ? value : refuse(caller, name, value, 'finite and above 0');
}

export function checkFinite(caller: string, name: string, value: number): number {
  return Number.isFinite(value) ? value : refuse(caller, name, value, 'finite', 'not-finite');
}

/** The picture's half height at a distance of 1. */
export function halfHeightOf(caller: string, fovY: number): number {
  if (fovY >= Math.PI) refuse(caller, 'fovY', fovY, `in radians, below π. Use radians(${fovY})`);
  return Math.tan(checkPositive(caller, 'fovY', fovY) / 2);
}
