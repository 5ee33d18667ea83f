/** A number for the eye: a true minus sign, no trailing zeros, and an exponent only where digits would be lost. */
export function formatNumber(value: number, decimals = 2): string {
  if (!Number.isFinite(value)) return Number.isNaN(value) ? 'undefined' : `${value < 0 ? '−' : ''}∞`;
  const size = Math.abs(value);
  const text = size >= 1e6 ? value.toExponential(1).replace('+', '') : String(Number(value.toFixed(decimals)));
  return text.replaceAll('-', '−');
}

/** Like `formatNumber`, but a small number is not rounded to zero. */
export function formatSignificant(value: number, digits = 4): string {
  const size = Math.abs(value);
  if (size === 0 || !Number.isFinite(value) || size >= 1e6) return formatNumber(value);
  if (size >= 0.01) return formatNumber(value, Math.max(0, digits - Math.max(1, Math.ceil(Math.log10(size)))));
  return Number(value.toPrecision(2)).toExponential().replaceAll('-', '−');
}

export function formatVector(vector: ArrayLike<number>, decimals = 2): string {
  return `(${Array.from(vector, (value) => formatNumber(value, decimals)).join(', ')})`;
}

export function formatAngle(radians: number): string {
  return `${formatNumber((radians * 180) / Math.PI, 1)}°`;
}

/** Drops the last digits, which are roundoff after a sum such as 0.1 + 0.2. */
export function tidy(value: number): number {
  return Number(value.toPrecision(12));
}

/** "1,000" is a thousand to some and one to others. */
const twoWayComma = /^[-+−]?[1-9]\d{0,2},\d{3}$/;

/** Reads a number as people type one: `−2`, `1,5`, `1e-3`, `0.5f`, `90°` or `1/3`. Gives `null` for anything else. */
export function parseNumber(text: string): number | null {
  const terms = text.replaceAll('−', '-').split('/');
  const [top, bottom = 1] = terms.map((term) => {
    const digits = term.trim().replace(/[f°]$/, '');
    if (twoWayComma.test(digits)) return Number.NaN;
    return /^[-+]?(\d+[.,]?\d*|[.,]\d+)(e[-+]?\d+)?$/i.test(digits) ? Number(digits.replace(',', '.')) : Number.NaN;
  });
  return terms.length <= 2 && Number.isFinite(top / bottom) ? top / bottom : null;
}

/** Why `parseNumber` gives `null` for `text`, and what would do. */
export function whyNoNumber(text: string): string {
  const typed = text.trim();
  if (!twoWayComma.test(typed)) return 'Type a number, such as -1.5, 2e-3 or 1/3.';
  return `${typed} can be read in two ways: type ${typed.replace(',', '')} or ${typed.replace(',', '.')}.`;
}
