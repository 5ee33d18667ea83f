export const counted = (count: number, noun: string): string =>
  `${count.toLocaleString('en')} ${noun}${count === 1 ? '' : 's'}`;

/** Of a list of sentences, as many as a notice has room for. */
export const firstOf = (texts: readonly string[]): string =>
  texts.length > 3 ? `${texts[0]} ${texts[1]} (And ${texts.length - 2} more.)` : texts.join(' ');
