// The work outlives its page: the address holds the state, and the tab holds that and the undo.
import { parseRoute } from '../page.js';
import { messageOf } from '../ui/errors.js';
import type { Notice } from '../ui/notice.js';
import { finishTyping } from '../ui/number-field.js';
import { recall, remember } from '../ui/storage.js';
import { readLink, writeLink } from './link.js';
import { blankState, openingState, type State } from './state.js';
import { newWork, Store, type Work } from './store.js';

interface Kept {
  readonly work: Work;
  /** That of the address which the work was left at. The work may be newer than it. */
  query: string;
}

/** Give it a new number when `Work` changes its shape: an open tab may be reloaded into a later release. */
const storageKey = 'workbench-1';
let kept = recall<Kept>('sessionStorage', storageKey);

export const addressOf = (state: State): string => new URL(`#/?${writeLink(state)}`, location.href).href;

/** The tab's work, with the link in `query` opened as one more edit. It is kept until the tab is closed. */
export function openStore(query: string, notice: Notice, signal: AbortSignal): Store {
  const linked = query && query !== kept?.query ? stateOf(query, notice) : undefined;
  kept ??= { work: newWork(linked ?? openingState), query: '' };
  const store = new Store(kept.work);
  if (linked && writeLink(linked) !== writeLink(store.state)) store.change(linked);
  if (linked) kept.query = query;
  keep(store, kept, signal);
  return store;
}

function stateOf(query: string, notice: Notice): State | undefined {
  try {
    return readLink(query);
  } catch (error) {
    notice.warn(`This link could not be read: ${messageOf(error)}. Nothing of it was opened.`);
  }
}

function keep(store: Store, place: Kept, signal: AbortSignal): void {
  let address = location.href;
  // A bare address stays bare for a newcomer, and a link stays as it came until something changes.
  let written = writeLink(parseRoute(location.hash).query ? store.state : openingState);
  let timer: number | undefined;

  function writeAddress(): void {
    const query = writeLink(store.state);
    // The user may have just followed a link, whose page is yet to be built.
    if (signal.aborted || location.href !== address || query === written) return;
    history.replaceState(null, '', addressOf(store.state));
    address = location.href;
    written = place.query = query;
  }

  function leave(): void {
    finishTyping();
    remember('sessionStorage', storageKey, place);
  }

  store.watch(Object.keys(blankState) as (keyof State)[], () => {
    clearTimeout(timer);
    // Safari allows a page 100 changes of address in 10 seconds.
    timer = window.setTimeout(writeAddress, 150);
  });
  // The last moment before a link is followed.
  document.addEventListener('click', writeAddress, { signal, capture: true });
  addEventListener('pagehide', leave, { signal });
  signal.addEventListener('abort', leave);
}
