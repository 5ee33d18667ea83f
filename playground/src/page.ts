/** What the address says: `#/lessons/order/local?a=1` has the path `['lessons', 'order', 'local']`. */
export interface Route {
  readonly path: readonly string[];
  readonly query: string;
}

/** Builds a page inside `root`. The page lets go of whatever it holds when `signal` aborts. */
export type Page = (root: HTMLElement, route: Route, signal: AbortSignal) => void;

export function parseRoute(hash: string): Route {
  const [path, ...query] = hash.replace(/^#/, '').split('?');
  return { path: path.split('/').filter(Boolean), query: query.join('?') };
}
