import { commandError } from '../terminal.js';

export interface RetargetCommandOptions {
  readonly from: readonly string[];
  readonly clip?: readonly string[];
  readonly map?: string;
  readonly inPlace?: boolean;
  readonly tolerance?: number;
  readonly out?: string;
  readonly sheet?: string;
  readonly frames?: number;
  readonly skeleton?: boolean;
  readonly root?: string;
  readonly json?: boolean;
}

/** A fraction, with a decimal point or comma, or a percentage: `0.001`, `0,001`, `1e-3` or `0.1%`. */
export function parseTolerance(text: string): number {
  const typed = text.normalize('NFKC').replace('−', '-').trim();
  const [, digits = 'NaN', percent] = /^(\+?[\d.,]+(?:e[+-]?\d+)?)\s*(%)?$/i.exec(typed) ?? [];
  const fraction = Number(digits.replace(',', '.')) / (percent ? 100 : 1);
  if (fraction < 1) return fraction;
  const wanted = "a fraction of the model's size, from 0 to below 1, such as 0.001 or 0.1%";
  throw commandError('out-of-range', `--tolerance is '${text}', but must be ${wanted}.`);
}
