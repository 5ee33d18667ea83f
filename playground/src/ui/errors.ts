import { isTrihedronError } from 'trihedron';

/** What to do about an error of the library's, by its code. */
const advice: Readonly<Record<string, string>> = {
  'unreadable-file': 'Drop a .gltf together with the files that it names.',
};

/** A loader's warning, as a sentence about its file. */
export const openedBut = (name: string, warning: string): string =>
  `${name} opened, but ${warning.replace(/\.?$/, '.')}`;

/** An error in sentences, for someone who called no function and so has no use for its name. */
export function messageOf(error: unknown): string {
  if (!isTrihedronError(error)) return error instanceof Error ? error.message : String(error);
  // A file's `problem` is its reason without its name, which the page gives.
  const sentence = String(error.details.problem ?? error.reason)
    // A first word with a dot or a hyphen in it is a name, of a file or a layout.
    .replace(/^[a-z](?=[a-z]* )/, (letter) => letter.toUpperCase())
    .replace(/[^.?]$/, '$&.');
  return error.code in advice ? `${sentence} ${advice[error.code]}` : sentence;
}
