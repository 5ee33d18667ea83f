import { isTrihedronError, rangeError } from '../../errors/index.js';
import { checkAmount } from '../kinematics/checks.js';
import { show } from '../model/names.js';
import { isRecord } from './program.js';

export const CALLER = 'Animator.restore';

/** A value of a saved state, which knows where it lies, so that a message can say. */
export class Field {
  readonly value: unknown;
  readonly #path: string;

  constructor(value: unknown, path: string) {
    this.value = value;
    this.#path = path;
  }

  expect<Value>(holds: boolean, needed: string): Value {
    if (holds) return this.value as Value;
    throw this.#damaged(`it is ${show(this.value)}, but must be ${needed}.`);
  }

  /** Gives the value to a function that checks it, and words its refusal as damage. */
  check<Value, Result>(use: (value: Value) => Result): Result {
    try {
      return use(this.value as Value);
    } catch (error) {
      throw isTrihedronError(error) ? this.#damaged(error.reason) : error;
    }
  }

  /** One of its properties, whether it has it or not. */
  at(key: string): Field {
    const record = this.expect<Record<string, unknown>>(isRecord(this.value), 'an object');
    return new Field(record[key], `${this.#path}.${key}`);
  }

  list(): Field[] {
    const list = this.expect<unknown[]>(Array.isArray(this.value), 'a list');
    return Array.from(list, (item, index) => new Field(item, `${this.#path}[${index}]`));
  }

  amount(most?: number): number {
    return this.check((value) => checkAmount(CALLER, 'it', value, most));
  }

  flag(): boolean {
    return this.expect(typeof this.value === 'boolean', 'true or false');
  }

  label(): string | number {
    return this.expect(typeof this.value === 'string' || Number.isInteger(this.value), 'a name or an index');
  }

  #damaged(reason: string): RangeError {
    return rangeError('invalid-state', CALLER, `${this.#path} is damaged: ${reason}`, { path: this.#path });
  }
}
