/** Whether a URI begins with a scheme or a host. One letter and a colon is a drive. */
export function isAddress(uri: string): boolean {
  return /^([a-z][a-z\d+.-]+:|[/\\]{2})/i.test(uri);
}

/** Undoes percent-encoding, and leaves a bare `%` as it is. */
export function decodePercents(uri: string): string {
  return uri.replace(/(%[\da-f]{2})+/gi, (run) =>
    new TextDecoder().decode(Uint8Array.from(run.slice(1).split('%'), (pair) => Number.parseInt(pair, 16))),
  );
}

/** The paths that a URI may mean, likeliest first: not every exporter encodes names, or turns Windows' slashes. */
export function pathsOf(uri: string): string[] {
  return [...new Set([decodePercents(uri), uri])].map((path) => path.replaceAll('\\', '/'));
}

/** A name as Windows and macOS compare it, where a model that misspells its files' case still works. */
export function folded(name: string): string {
  return name.normalize().toLowerCase();
}

export const OUTSIDE_ADVICE = 'To allow it, name a wider folder as the root (--root).';
