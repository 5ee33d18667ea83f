import { iconButton, menu, setEnabled, slider } from '../../ui/controls.js';
import { element } from '../../ui/dom.js';
import { icon } from '../../ui/icons.js';
import type { Clip } from '../asset.js';
import { stepRatio } from '../posing.js';
import { type Context, live } from './kit.js';

const speeds = { '0.1': '0.1×', '0.25': '0.25×', '0.5': '0.5×', '1.0': '1×', '2.0': '2×' };
/** After a longer wait, as in a hidden tab, the clip goes on from where it was. */
const longestFrame = 0.25;

// It outlasts the page, so that coming back does not rewind the clip.
let timed: Clip | null = null;

/** The playing clip's slider, and the clock that runs it. Nothing is drawn while that stands still. */
export function timeline(context: Context): HTMLElement {
  const { studio, settings, signal, redraw } = context;
  let request = 0;
  let showTime = (): void => {};
  // A rest pose has no length of its own, but what it is blended with has.
  const lead = (): Clip | null => studio.show?.clip ?? studio.show?.second ?? null;
  const duration = (): number => lead()?.duration ?? 0;

  function tick(now: number, before: number): void {
    const ratio = (studio.show && stepRatio(studio.show)) ?? 1;
    const seconds = Math.min((now - before) / 1000, longestFrame);
    settings.time = (settings.time + (seconds * settings.speed) / (1 + (ratio - 1) * settings.blend)) % duration();
    showTime();
    redraw();
    request = requestAnimationFrame((next) => tick(next, now));
  }

  function setPlaying(isPlaying: boolean): void {
    settings.isPlaying = isPlaying;
    cancelAnimationFrame(request);
    const runs = isPlaying && duration() > 0;
    if (runs) request = requestAnimationFrame((now) => tick(now, now));
    toggle.replaceChildren(icon(runs ? 'pause' : 'play'));
    toggle.title = toggle.ariaLabel = runs ? 'Pause' : 'Play';
    setEnabled(toggle, duration() > 0);
  }

  const toggle = iconButton('play', 'Play', () => setPlaying(!settings.isPlaying));
  const track = live(
    context,
    () => [lead()],
    () => {
      if (timed && lead() !== timed) settings.time = 0;
      timed = lead();
      const length = duration();
      // The slider moves in hundredths, and its last stop is the clip's very end.
      const max = Math.max(Math.round(length * 100), 1) / 100;
      const format = (time: number): string => `${(length > 0 ? time : 0).toFixed(2)} / ${length.toFixed(2)} s`;
      const position = slider({ label: 'Time', min: 0, max, value: settings.time, format }, (time) => {
        settings.time = time === max ? length : Math.min(time, length);
        setPlaying(false);
        redraw();
      });
      position.element.querySelector('.label')?.replaceChildren(timed?.name ?? 'Rest pose');
      position.element.querySelector('input')?.toggleAttribute('disabled', length === 0);
      showTime = () => {
        position.value = settings.time;
      };
      setPlaying(settings.isPlaying);
      return { children: [position.element] };
    },
  );
  // A slider that is held must not run from under the mouse. A finger may only be scrolling.
  track.addEventListener(
    'pointerdown',
    ({ pointerType }) => pointerType === 'mouse' && duration() > 0 && setPlaying(false),
  );
  track.addEventListener('keydown', (event) => {
    if (event.key !== ' ') return;
    event.preventDefault();
    toggle.click();
  });

  const value =
    (Object.keys(speeds) as (keyof typeof speeds)[]).find((each) => Number(each) === settings.speed) ?? '1.0';
  const speed = menu({ label: 'Speed', options: speeds, value }, (chosen) => {
    settings.speed = Number(chosen);
  });
  signal.addEventListener('abort', () => cancelAnimationFrame(request));
  return element('div', { class: 'player' }, toggle, track, speed.element);
}
