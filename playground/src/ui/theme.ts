import { iconButton } from './controls.js';

const systemIsDark = matchMedia('(prefers-color-scheme: dark)');
const changes = new EventTarget();
const announce = (): boolean => changes.dispatchEvent(new Event('change'));
systemIsDark.addEventListener('change', announce);

export function onThemeChange(listener: () => void, signal?: AbortSignal): void {
  changes.addEventListener('change', listener, { signal });
}

/** The page follows the system's theme until this is pressed. */
export function themeButton(): HTMLElement {
  return iconButton('theme', 'Switch between light and dark', () => {
    const { dataset } = document.documentElement;
    const isDark = dataset.theme ? dataset.theme === 'dark' : systemIsDark.matches;
    dataset.theme = isDark ? 'light' : 'dark';
    announce();
  });
}
