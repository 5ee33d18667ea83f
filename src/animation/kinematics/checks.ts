// Checks of the arguments that playing and the solvers share.
import { rangeError, typeError } from '../../errors/index.js';
import { ModelInstance } from '../instance/instance.js';
import type { InstanceState } from '../instance/state.js';
import { show } from '../model/names.js';

export function stateOf(caller: string, instance: ModelInstance): InstanceState {
  if (instance instanceof ModelInstance) return ModelInstance.stateOf(instance);
  throw typeError('wrong-type', caller, `instance is ${show(instance)}, but must be a ModelInstance.`);
}

export function checkFinite(caller: string, name: string, value: unknown): number {
  if (Number.isFinite(value)) return value as number;
  throw rangeError('not-finite', caller, `${name} is ${show(value)}, but must be a finite number.`, {
    argument: name,
    value,
  });
}

/** Checks for a finite number from 0 to `most`. */
export function checkAmount(caller: string, name: string, value: unknown, most = Infinity): number {
  const amount = checkFinite(caller, name, value);
  if (amount >= 0 && amount <= most) return amount;
  const range = most === Infinity ? '0 or more' : `0 to ${most}`;
  throw rangeError('out-of-range', caller, `${name} is ${amount}, but must be ${range}.`, { argument: name, value });
}
