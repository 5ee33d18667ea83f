import { button, checkbox } from '../../ui/controls.js';
import { element, section } from '../../ui/dom.js';
import type { Asset } from '../asset.js';
import type { Studio } from '../studio.js';
import { counted } from '../words.js';
import { clipList } from './clip-list.js';
import { type Built, type Context, hint, live, openButton, setText } from './kit.js';

/** The clips of every file but the character. */
export function motionsSection(context: Context): HTMLElement {
  const { studio } = context;
  const adder = openButton('Add motions…', 'motion', studio);
  const files = live(
    context,
    () => [studio.assets, studio.character],
    () => {
      const others = studio.assets.filter((asset) => asset !== studio.character).reverse();
      const cards = others.map((asset) => fileCard(studio, asset, () => adder.querySelector('button')?.focus()));
      return {
        children: cards.flatMap(({ children }) => children),
        sync() {
          for (const card of cards) card.sync?.();
        },
      };
    },
  );
  const inPlace = checkbox('Keep them on the spot', studio.inPlace, (value) => studio.setInPlace(value));
  const help = hint('Or drop any humanoid’s .glb, .vrma, .bvh or .fbx. Ticked clips go into the download.');
  const root = section('Motions', adder, help, files, inPlace.element);
  root.dataset.role = 'motion';
  return root;
}

function fileCard(studio: Studio, asset: Asset, afterRemoval: () => void): Built {
  const { name, clips } = asset;
  const list = clipList(studio, clips);
  const problem = element('p', { class: 'hint caution' });
  const isAllWanted = (): boolean => clips.every((clip) => studio.wanted.has(clip));
  const all = button('', () => studio.want(clips, !isAllWanted()));
  const remove = button('Remove', () => {
    studio.remove(asset);
    afterRemoval();
  });
  remove.ariaLabel = `Remove ${name}`;
  const card = element(
    'details',
    { class: 'file', open: clips.some((clip) => studio.wanted.has(clip) || clip === studio.clip) },
    element('summary', {}, name, ' ', element('small', {}, counted(clips.length, 'clip'))),
    element(
      'div',
      { class: 'stack' },
      problem,
      ...list.children,
      element('div', { class: 'row' }, clips.length > 1 && all, asset !== studio.assets[0] && remove),
    ),
  );
  let wasPlaying = false;
  return {
    children: [card],
    sync() {
      list.sync?.();
      setText(problem, studio.problems.get(asset));
      setText(all, isAllWanted() ? 'Tick none' : 'Tick all');
      const isPlaying = studio.source === asset;
      if (!problem.hidden || (isPlaying && !wasPlaying)) card.open = true;
      wasPlaying = isPlaying;
    },
  };
}
