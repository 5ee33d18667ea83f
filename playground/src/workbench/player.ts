import { iconButton, slider } from '../ui/controls.js';
import { element } from '../ui/dom.js';
import { icon } from '../ui/icons.js';
import { activeSteps, stepKinds, stepUnderWay } from './steps.js';
import type { Store } from './store.js';

const millisecondsPerStep = 900;

/** The slider from the identity to the result, and the button that runs it. */
export function player(store: Store, signal: AbortSignal): HTMLElement {
  let request = 0;
  let reached = 1;

  function setRunning(running: boolean): void {
    cancelAnimationFrame(request);
    request = 0;
    toggle.replaceChildren(icon(running ? 'pause' : 'play'));
    toggle.title = toggle.ariaLabel = running ? 'Pause' : 'Play';
  }

  function play(): void {
    setRunning(true);
    const duration = millisecondsPerStep * Math.max(activeSteps(store.state.steps).length, 1);
    const start = performance.now() - (store.state.played % 1) * duration;
    const advance = (): void => {
      reached = Math.min(Math.round(((performance.now() - start) / duration) * 1000) / 1000, 1);
      store.set({ played: reached });
      if (reached < 1) request = requestAnimationFrame(advance);
      else setRunning(false);
    };
    advance();
  }

  function format(played: number): string {
    const { steps } = store.state;
    const step = stepUnderWay(steps, played);
    if (step) return `${steps.indexOf(step) + 1}. ${stepKinds[step.kind].title}`;
    return played === 0 ? 'Identity' : 'Result';
  }

  const toggle = iconButton('play', 'Play', () => (request ? setRunning(false) : play()));
  const position = slider({ label: 'From identity to result', min: 0, max: 1, value: 1, format }, (played) =>
    store.set({ played }),
  );
  store.watch(['steps'], () => setRunning(false));
  store.watch(['steps', 'played'], ({ played }) => {
    position.value = played;
    if (played !== reached) setRunning(false);
  });
  signal.addEventListener('abort', () => setRunning(false));
  return element('div', { class: 'player' }, toggle, position.element);
}
