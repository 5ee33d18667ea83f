import { element } from '../ui/dom.js';
import { onThemeChange } from '../ui/theme.js';

/** A colour of the theme, by the name of its CSS variable. */
export type Ink = 'x' | 'y' | 'z' | 'ink' | 'muted' | 'grip' | 'result' | 'clay' | 'floor' | 'grid' | 'shade' | 'stage';

/** Linear red, green and blue, from 0 to 1. */
export type Rgb = readonly [red: number, green: number, blue: number];
export type Color = Ink | Rgb;

/** Near enough to the sRGB curve for diagrams. The shaders undo it by the same power. */
export const gamma = 2.2;

/** A lit surface's brightness, as an expression of GLSL and WGSL alike. `sun` is the share of direct light on it. */
export const brightness = (sun: string): string => `(0.36 + 0.08 * normal.y + 0.7 * ${sun})`;

const known = new Map<Ink, Rgb>();
onThemeChange(() => known.clear());

export function rgbOf(color: Color): Rgb {
  if (typeof color !== 'string') return color;
  let rgb = known.get(color);
  if (!rgb) {
    const probe = document.body.appendChild(element('span', { hidden: true }));
    probe.style.color = `var(--${color})`;
    const [red, green, blue] = (getComputedStyle(probe).color.match(/[\d.]+/g) ?? []).map(
      (byte) => (Number(byte) / 255) ** gamma,
    );
    probe.remove();
    rgb = [red, green, blue];
    known.set(color, rgb);
  }
  return rgb;
}
