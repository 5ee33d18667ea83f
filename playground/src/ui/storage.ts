// A browser may refuse storage, or run out of it. The page then works as before, and only forgets.
type Area = 'localStorage' | 'sessionStorage';

/** What `remember` was last given under `key`, or `null`. */
export function recall<Value>(area: Area, key: string): Value | null {
  try {
    return JSON.parse(window[area].getItem(`trihedron-${key}`) ?? 'null');
  } catch {
    return null;
  }
}

export function remember(area: Area, key: string, value: unknown): void {
  try {
    window[area].setItem(`trihedron-${key}`, JSON.stringify(value));
  } catch {}
}
