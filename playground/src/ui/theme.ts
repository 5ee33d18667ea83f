import { iconButton } from './controls.js';
import { recall, remember } from './storage.js';

const systemIsDark = matchMedia('(prefers-color-scheme: dark)');
const changes = new EventTarget();
const announce = (): boolean => changes.dispatchEvent(new Event('change'));
systemIsDark.addEventListener('change', announce);

export function onThemeChange(listener: () => void, signal?: AbortSignal): void {
  changes.addEventListener('change', listener, { signal });
}

/** The page follows the system's theme until this is pressed, and then keeps the choice. */
export function themeButton(): HTMLElement {
  const { dataset } = document.documentElement;
  dataset.theme = recall<string>('localStorage', 'theme') ?? '';
  return iconButton('theme', 'Switch between light and dark', () => {
    const isDark = dataset.theme ? dataset.theme === 'dark' : systemIsDark.matches;
    dataset.theme = isDark ? 'light' : 'dark';
    remember('localStorage', 'theme', dataset.theme);
    announce();
  });
}
