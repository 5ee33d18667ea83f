import { commandError } from '../terminal.js';

export interface PoseOptions {
  readonly clip?: string;
  readonly time: number;
  readonly loop?: boolean;
  readonly hide?: readonly string[];
  readonly frames?: number;
  readonly image?: string;
  readonly sheet?: string;
  readonly skeleton?: boolean;
  readonly out?: string;
  readonly list?: boolean;
  readonly root?: string;
  readonly json?: boolean;
}

/** Seconds, with a decimal point or comma, and perhaps a unit: `0.4`, `0,4`, `0.4s` or `400ms`. */
export function parseTime(text: string): number {
  const typed = text.normalize('NFKC').replace('−', '-').trim();
  const [, digits = 'NaN', unit] = /^([+-]?(?:\d+[.,]?\d*|[.,]\d+)(?:e[+-]?\d+)?)\s*(m?s)?$/i.exec(typed) ?? [];
  if (/^[+-]?[1-9]\d{0,2},\d{3}$/.test(digits)) {
    throw commandError(
      'ambiguous',
      `--time is '${text}', which may mean ${digits.replace(',', '.')} or ${digits.replace(',', '')}. Write one of those.`,
    );
  }
  const seconds = Number(digits.replace(',', '.')) / (unit?.length === 2 ? 1000 : 1);
  if (!Number.isFinite(seconds))
    throw commandError('not-finite', `--time is '${text}', but must be a number of seconds, such as 0.4.`);
  return seconds;
}
