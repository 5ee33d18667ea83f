import { element } from '../../ui/dom.js';
import { formatNumber } from '../../ui/format.js';
import type { Clip } from '../asset.js';
import type { Studio } from '../studio.js';
import type { Built } from './kit.js';

/** Clips to play, `null` being the rest pose. Those of a file other than the character can be ticked for the download. */
export function clipList(studio: Studio, clips: readonly (Clip | null)[]): Built {
  const rows = clips.map((clip) => {
    const name = clip?.name ?? 'Rest pose';
    const radio = element('input', { type: 'radio', name: 'clip', 'aria-label': name });
    radio.addEventListener('change', () => studio.play(clip));
    const isNew = clip !== null && clip.asset !== studio.character;
    const words = `Add ${name} to the download`;
    const tick = isNew && element('input', { type: 'checkbox', title: words, 'aria-label': words });
    if (tick) tick.addEventListener('change', () => studio.want([clip], tick.checked));
    const length = clip && element('small', {}, `${formatNumber(clip.duration, 1)} s`);
    const row = element('li', {}, element('label', { title: name }, radio, element('span', {}, name), length), tick);
    return { clip, radio, tick, row };
  });
  const list = element('ul', { class: 'clips' }, ...rows.map(({ row }) => row));
  let playing: Clip | null | undefined;
  return {
    children: [list],
    sync() {
      for (const { clip, radio, tick, row } of rows) {
        radio.checked = clip === studio.clip;
        if (tick && clip) tick.checked = studio.wanted.has(clip);
        // The list has no size until the page has been laid out.
        if (radio.checked && playing !== clip) requestAnimationFrame(() => reveal(list, row));
      }
      playing = studio.clip;
    },
  };
}

/** `scrollIntoView` would scroll the page too. */
function reveal(list: HTMLElement, { offsetTop, offsetHeight }: HTMLElement): void {
  list.scrollTop = Math.min(Math.max(list.scrollTop, offsetTop + offsetHeight - list.clientHeight), offsetTop);
}
