/** What single precision leaves in a matrix after a few products, relative to the size of its cells. */
export const ARITHMETIC_NOISE = 5e-6;

/**
 * For each number, how far it may be from the one that was printed: half a unit in the last place, judged from the
 * digits that the numbers have. It covers both a fixed count of decimals and a fixed count of significant digits.
 * Whole numbers, and those as short as 1.5, were typed, not rounded, and are taken as exact.
 */
export function roundingOf(numbers: ArrayLike<number>): number[] {
  const values = Array.from(numbers);
  const spelt = values.filter((value) => value !== 0 && Number.isFinite(value)).map(spell);
  // Nobody prints fewer than three significant digits: shorter numbers have lost zeros, or have fixed decimals.
  const mostDigits = Math.max(3, ...spelt.map(({ digits }) => digits));
  const finestStep = 10 ** Math.min(...spelt.map(({ digits, exponent }) => exponent - digits + 1));
  const isTyped = !(finestStep < 1 && finestStep <= Math.max(...values.map(Math.abs)) / 50);
  // Seven to nine digits are a float's, and its last ones are noise.
  const noise = mostDigits >= 7 && mostDigits <= 9 ? 2e-7 : 1e-15;
  return values.map((value) => {
    const step = value === 0 ? 0 : 10 ** (spell(value).exponent - mostDigits + 1);
    return Math.max(isTyped ? 0 : Math.max(step, finestStep) / 2, noise * Math.abs(value));
  });
}

/** The shortest decimal that gives `value`, as a float if it is one. */
function spell(value: number): { digits: number; exponent: number } {
  const narrow = Math.fround(value) === value ? Math.fround : Number;
  let digits = 1;
  while (digits < 17 && narrow(Number(value.toPrecision(digits))) !== value) digits++;
  return { digits, exponent: Number(value.toExponential(digits - 1).split('e')[1]) };
}
