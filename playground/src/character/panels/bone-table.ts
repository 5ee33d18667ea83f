import type { HumanoidBone } from 'trihedron/retarget';
import { button, checkbox, setEnabled } from '../../ui/controls.js';
import { element, section } from '../../ui/dom.js';
import type { Asset } from '../asset.js';
import { boneInk, boneTitle, mainBones, nodeName, smallBones } from '../bones.js';
import { type Built, type Context, hint, live, setText } from './kit.js';

/** Which joint is each bone, in the source and in the character, in menus that pick another. */
export function bonesSection(context: Context): HTMLElement {
  const { studio, settings, redraw } = context;
  const cast = (): Asset[] => [studio.source, studio.character].filter((asset) => asset !== null);
  const summary = hint();
  const reset = button('Undo my picks', () => studio.forgetPicks());
  const tables = live(
    context,
    () => [studio.source, studio.character],
    () => {
      const main = boneTable(context, cast(), mainBones);
      const more = element('details', {}, element('summary', {}, 'Fingers and face'));
      // Those are 66 menus of every joint, so they wait until they are asked for.
      let small: Built | undefined;
      more.addEventListener('toggle', () => {
        small ??= boneTable(context, cast(), smallBones);
        more.append(...(small.children as Node[]));
        small.sync?.();
      });
      return {
        children: [...main.children, more],
        sync() {
          main.sync?.();
          small?.sync?.();
          setText(summary, summarize(cast()));
          setEnabled(
            reset,
            cast().some(({ picks }) => Object.keys(picks).length > 0),
          );
        },
      };
    },
  );
  const skeleton = checkbox('Show the skeleton', settings.showsSkeleton, (value) => {
    settings.showsSkeleton = value;
    redraw();
  });
  return section('Matched bones', element('div', { class: 'row spread' }, skeleton.element, reset), summary, tables);
}

function summarize(cast: readonly Asset[]): string {
  const lacking = cast.find(({ isHumanoid }) => !isHumanoid);
  if (lacking) return `${lacking.name} is not a humanoid until the bones marked “Missing” are picked.`;
  const shared = [...mainBones, ...smallBones].filter((bone) => cast.every(({ survey }) => bone in survey.bones));
  const found = `${shared.length} bones were ${cast.length > 1 ? 'matched' : 'found'}.`;
  return cast.length > 0 ? `${found} If one is wrong, pick another joint for it.` : '';
}

/** Without what comes before every name of a rig, which would fill its narrow menu. */
const shortName = (name: string): string => name.replace(/^(.*:|mixamorig\d*_?|J_Bip_|DEF-|Bip\d+ )(?=.)/, '');

function boneTable(
  { studio, settings, redraw, signal }: Context,
  cast: readonly Asset[],
  bones: readonly HumanoidBone[],
): Built {
  const mark = (bone: HumanoidBone | null): void => {
    settings.marked = bone;
    redraw();
  };
  signal.addEventListener('abort', () => mark(null));
  mark(null);
  const syncs: (() => void)[] = [];
  const roleOf = (asset: Asset): string => (asset === studio.character ? 'Character' : 'Source');
  const lists = cast.map(({ model }) => {
    return element(
      'select',
      {},
      new Option(),
      ...model.nodes.map((_, node) => new Option(shortName(nodeName(model, node)))),
    );
  });

  function cell(bone: HumanoidBone, asset: Asset, column: number): HTMLElement {
    const select = lists[column].cloneNode(true) as HTMLSelectElement;
    select.ariaLabel = `${boneTitle(bone)} of the ${roleOf(asset).toLowerCase()}`;
    select.addEventListener('change', () =>
      studio.pick(asset, bone, select.selectedIndex > 0 ? select.selectedIndex - 1 : null),
    );
    syncs.push(() => {
      const { picks, survey } = asset;
      const index = (((bone in picks ? picks[bone] : survey.bones[bone]) as number | null | undefined) ?? -1) + 1;
      const isMissing = index === 0 && survey.missing.includes(bone);
      const isKnown = asset.isHumanoid || bone in picks;
      setText(select.options[0], isMissing ? 'Missing' : isKnown ? 'None' : '–');
      if (select.selectedIndex !== index) select.selectedIndex = index;
      select.title = index > 0 ? nodeName(asset.model, index - 1) : '';
      select.ariaInvalid = isMissing ? 'true' : null;
      select.className = bone in picks ? 'picked' : index === 0 ? 'empty' : '';
    });
    return element('td', {}, select);
  }

  const rows = bones.map((bone) => {
    const name = element('th', { scope: 'row', 'data-ink': boneInk(bone) }, boneTitle(bone));
    const row = element('tr', {}, name, ...cast.map((asset, column) => cell(bone, asset, column)));
    for (const type of ['pointerenter', 'focusin']) row.addEventListener(type, () => mark(bone));
    for (const type of ['pointerleave', 'focusout']) {
      row.addEventListener(type, () => settings.marked === bone && !row.matches(':focus-within') && mark(null));
    }
    return row;
  });
  const headings = ['Bone', ...cast.map(roleOf)].map((text) => element('th', { scope: 'col' }, text));
  return {
    children: [
      element(
        'table',
        { class: 'bones' },
        element('thead', {}, element('tr', {}, ...headings)),
        element('tbody', {}, ...rows),
      ),
    ],
    sync() {
      for (const sync of syncs) sync();
    },
  };
}
