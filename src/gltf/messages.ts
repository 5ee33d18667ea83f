/** Hears of one thing that was lost or mended. */
export type Warn = (message: string) => void;

/** Text from a file, fit for a message: quoted, on one line, with no control characters, and not too long. */
export function quote(text: string): string {
  const short = text.length > 200 ? `${text.slice(0, 100)}…${text.slice(-99)}` : text;
  return `"${escapeControls(short)}"`;
}

export function escapeControls(text: string): string {
  return text.replace(/\p{Cc}/gu, (character) => `\\u${character.charCodeAt(0).toString(16).padStart(4, '0')}`);
}

/** A whole number with its thousands marked. */
export function figure(count: number): string {
  return count.toLocaleString('en-US');
}

export function messageOf(error: unknown): string {
  return error instanceof Error ? error.message : String(error);
}
