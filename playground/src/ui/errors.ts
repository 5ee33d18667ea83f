import { isTrihedronError } from 'trihedron';

/** An error as a sentence for someone who called no function, and so has no use for its name. */
export function messageOf(error: unknown): string {
  if (!isTrihedronError(error)) return error instanceof Error ? error.message : String(error);
  // A first word with a dot or a hyphen in it is a name, of a file or a layout.
  return error.reason.replace(/^[a-z](?=[a-z]* )/, (letter) => letter.toUpperCase());
}
