import { codedError, type ErrorParts, isTrihedronError } from '../errors/index.js';
import type { Warn } from './messages.js';

type Fault = Error & ErrorParts;
type FileCode = 'invalid-file' | 'unreadable-file' | 'unsupported';

/** Why a file cannot be loaded, in words that follow its name. `loadModel` puts that before them. */
export function fileError(code: FileCode, reason: string, details?: ErrorParts['details']): Fault {
  return codedError(Error, code, '', reason, details);
}

export const invalid = (reason: string, details?: ErrorParts['details']): Fault =>
  fileError('invalid-file', reason, details);

export const unreadable = (reason: string, details?: ErrorParts['details']): Fault =>
  fileError('unreadable-file', reason, details);

/** What a fault can spoil, each by its index. A node's place is its transform and parent, apart from what it draws. */
type Part =
  | `${'buffer' | 'view' | 'accessor' | 'mesh' | 'influences of mesh' | 'node' | 'place of node' | 'skin'} ${number}`
  | `target ${number} of mesh ${number}`;

/**
 * The faults of one file. Whether one spoils the shape is often known only once the rest is read, so it is held under
 * its part, and raised by whatever needs that part. One that nothing raises becomes a warning.
 */
export class Faults {
  readonly #held = new Map<Part, Fault>();
  readonly #raised = new Set<Fault>();
  readonly #warnings = new Set<string>();

  readonly warn: Warn = (message) => void this.#warnings.add(message);

  get holdsAny(): boolean {
    return this.#held.size > 0;
  }

  /** Runs `check`, and says whether it passed. */
  hold(part: Part, check: () => unknown): boolean {
    const fault = faultOf(check);
    if (fault && !this.#held.has(part)) this.#held.set(part, fault);
    if (fault) this.#raised.delete(fault);
    return !fault;
  }

  holds(part: Part): boolean {
    return this.#held.has(part);
  }

  raise(part: Part): void {
    const fault = this.#held.get(part);
    if (!fault) return;
    this.#raised.add(fault);
    throw fault;
  }

  /** Runs `check`, and says whether it passed. If not, it warns of the fault and then of the `loss`. */
  forgive(loss: string, check: () => unknown): boolean {
    const fault = faultOf(check);
    if (fault) this.warn(`${clauseOf(fault)}; ${loss}`);
    return !fault;
  }

  listWarnings(): string[] {
    const unneeded = [...new Set(this.#held.values())].filter((fault) => !this.#raised.has(fault));
    const left = unneeded.map((fault) => `${clauseOf(fault)}; nothing that is drawn needs it, so it is left out`);
    return [...left, ...this.#warnings];
  }
}

const clauseOf = ({ reason }: Fault): string => reason.replace(/\.$/, '');

/** A limit that is passed is no fault of one part, and is thrown on. */
function faultOf(check: () => unknown): Fault | undefined {
  try {
    check();
    return undefined;
  } catch (error) {
    if (isTrihedronError(error) && error.code !== 'too-large') return error;
    throw error;
  }
}
