import { button, checkbox, setEnabled, slider } from '../../ui/controls.js';
import { element, section } from '../../ui/dom.js';
import { type Limb, limbs, type Performer, stepRatio } from '../posing.js';
import { type Context, hint, live, setText } from './kit.js';

const steepest = 30;

export function blendSection(context: Context): HTMLElement {
  const { studio, settings, redraw } = context;
  const share = slider(
    { label: 'Its share', min: 0, max: 1, value: settings.blend, format: (value) => `${Math.round(value * 100)}%` },
    (value) => {
      settings.blend = value;
      redraw();
    },
  );
  const note = hint();
  const choice = live(
    context,
    () => [studio.assets],
    () => {
      const lenders = studio.assets.filter(({ clips }) => clips.length > 0).reverse();
      const clips = [null, ...lenders.flatMap((asset) => asset.clips)];
      const groups = lenders.map((asset) =>
        element('optgroup', { label: asset.name }, ...asset.clips.map(({ name }) => element('option', {}, name))),
      );
      const select = element('select', { 'aria-label': 'Second clip' }, element('option', {}, 'None'), ...groups);
      select.addEventListener('change', () => studio.blendWith(clips[select.selectedIndex]));
      return {
        children: [element('label', { class: 'menu' }, element('span', { class: 'label' }, 'Second clip'), select)],
        sync() {
          const { show, second, problems } = studio;
          if (clips[select.selectedIndex] !== second) select.selectedIndex = clips.indexOf(second);
          share.element.hidden = !second;
          const pace = show && stepRatio(show) ? 'The two are kept in step.' : 'Each keeps its own pace.';
          setText(note, second ? (problems.get(second.asset) ?? pace) : '');
        },
      };
    },
  );
  return section('Blend', choice, share.element, note);
}

/** The ground and the rings. `sync` is to be called when a limb is pinned or let go. */
export function limbsSection(
  { studio, settings, signal, redraw }: Context,
  performer: () => Performer | null,
): { element: HTMLElement; sync(): void } {
  const slopes = (['across', 'ahead'] as const).map((way) => {
    const label = way === 'across' ? 'Tilt the ground sideways' : 'Tilt the ground uphill';
    return slider({ label, min: -steepest, max: steepest, step: 1, unit: '°', value: settings.slope[way] }, (value) => {
      settings.slope[way] = value;
      redraw();
    });
  });
  const plant = checkbox('Plant the feet', settings.plantsFeet, (value) => {
    settings.plantsFeet = value;
    redraw();
  });
  const release = button('Let go', () => {
    settings.pins.clear();
    sync();
    redraw();
  });
  const [rings, feet] = [hint(), element('p', { class: 'hint caution' })];

  function sync(): void {
    const figure = performer();
    const hasRings = !figure || (Object.keys(limbs) as Limb[]).some((limb) => figure.limb(limb));
    setEnabled(release, settings.pins.size > 0);
    setText(
      rings,
      hasRings
        ? 'Drag a ring in the picture, and the limb reaches for it while the clip plays.'
        : 'Only a humanoid’s limbs can be dragged.',
    );
    setText(
      feet,
      figure?.canPlantFeet === false
        ? 'Feet are planted only for a humanoid that stands along Y, with its feet on its legs.'
        : '',
    );
  }
  studio.watch(sync, signal);
  const row = element('div', { class: 'row spread' }, rings, release);
  return { element: section('Hands and feet', row, ...slopes.map((each) => each.element), plant.element, feet), sync };
}
