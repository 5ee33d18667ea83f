import { element } from './ui/dom.js';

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

/** Says what is not there, and offers somewhere to go instead. */
export function showMissing(root: HTMLElement, message: string, offer = 'Open the workbench', href = '#/'): void {
  document.title = `${message} · Trihedron`;
  root.append(element('div', { class: 'missing' }, element('h1', {}, message), element('a', { href }, offer)));
}

/** A page whose code is fetched only when it is opened. */
export function lazyPage(load: () => Promise<Page>): Page {
  const failed: Page = (root) => showMissing(root, 'This page could not be fetched. Reload to try again.');
  return async (root, route, signal) => {
    const page = await load().catch((error) => {
      console.error(error);
      return failed;
    });
    if (!signal.aborted) page(root, route, signal);
  };
}
