export interface Drag {
  /** Called with the pixels travelled since the press, once the pointer has moved enough to mean it. */
  move(right: number, down: number, event: PointerEvent): void;
  /** Called in place of `move` for a press that went nowhere. */
  tap?(event: PointerEvent): void;
  /** Takes only a drag that sets out level. Any other is the start of a scroll, and is left alone. */
  readonly sideways?: boolean;
}

/** How far a press may stray and still be a tap, in pixels. */
const slackOf = ({ pointerType }: PointerEvent): number => (pointerType === 'touch' ? 10 : 3);

/** Follows each press on `target`. `begin` gives what to do with it, or `null` to leave it to the browser. */
export function onDrag(target: HTMLElement, begin: (event: PointerEvent) => Drag | null): void {
  target.addEventListener('pointerdown', (press) => {
    const drag = press.button === 0 && press.isPrimary ? begin(press) : null;
    if (!drag) return;
    const listening = new AbortController();
    const { signal } = listening;
    let moved = false;
    const follow = (event: PointerEvent): void => {
      if (event.pointerId !== press.pointerId) return;
      const right = event.clientX - press.clientX;
      const down = event.clientY - press.clientY;
      if (!moved && Math.hypot(right, down) <= slackOf(press)) return;
      const isScroll = !moved && press.pointerType !== 'mouse' && Math.abs(right) < 2 * Math.abs(down);
      moved = true;
      if (drag.sideways && isScroll) listening.abort();
      else drag.move(right, down, event);
    };
    target.setPointerCapture(press.pointerId);
    target.addEventListener('pointermove', follow, { signal });
    target.addEventListener('pointerup', (event) => moved || drag.tap?.(event), { signal });
    target.addEventListener('lostpointercapture', () => listening.abort(), { signal });
  });
}

const arrows = new Map<string, readonly [right: number, down: number]>([
  ['ArrowLeft', [-1, 0]],
  ['ArrowRight', [1, 0]],
  ['ArrowUp', [0, -1]],
  ['ArrowDown', [0, 1]],
]);

/** The keyboard's drag: each arrow key gives one step its way, or four with Shift. */
export function onArrowKeys(target: HTMLElement, move: (right: number, down: number) => void): void {
  target.addEventListener('keydown', (event) => {
    const arrow = arrows.get(event.key);
    if (!arrow || event.target !== target || event.altKey || event.metaKey) return;
    event.preventDefault();
    const steps = event.shiftKey ? 4 : 1;
    move(arrow[0] * steps, arrow[1] * steps);
  });
}
