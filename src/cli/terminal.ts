import { codedError, type ErrorParts } from '../errors/index.js';

/** Control characters, line separators, and the marks that reorder text. */
const UNPRINTABLE = /[\p{Cc}\p{Zl}\p{Zp}\p{Bidi_Control}]/gu;

const MOST_NOTICES = 20;

/** One line of text that a terminal shows as it is: whatever could steer the terminal becomes a `\u` escape. */
export function printable(text: string): string {
  return text.replace(UNPRINTABLE, (character) => `\\u${character.charCodeAt(0).toString(16).padStart(4, '0')}`);
}

/** Prints lines for people. Each may hold text from a file. */
export function printLines(lines: readonly string[]): void {
  process.stdout.write(`${lines.map(printable).join('\n')}\n`);
}

/** Prints one JSON object. Its escapes are JSON's own, so a parser gets the names back unchanged. */
export function printJson(value: object): void {
  printLines([JSON.stringify(value)]);
}

/** Prints one line on standard error, which keeps it out of the result. */
export function printNotice(message: string): void {
  process.stderr.write(`trihedron: ${printable(message)}\n`);
}

/** Prints each notice once. A file may have the same fault a thousand times, so the first few stand for all. */
export function printNotices(messages: readonly string[]): void {
  const notices = [...new Set(messages)];
  for (const notice of notices.slice(0, MOST_NOTICES)) printNotice(notice);
  if (notices.length > MOST_NOTICES) printNotice(`and ${notices.length - MOST_NOTICES} more notices`);
}

/** An error whose message is the line that the command prints. */
export function commandError(code: string, message: string, details?: ErrorParts['details']): Error & ErrorParts {
  return codedError(Error, code, '', message, details);
}
