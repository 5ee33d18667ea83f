import { button } from '../ui/controls.js';
import { element, section } from '../ui/dom.js';
import { messageOf } from '../ui/errors.js';
import { onFileDrop } from '../ui/file-drop.js';
import type { Notice } from '../ui/notice.js';
import { characterSubject, fileSubject, type Subject } from './subject.js';

interface ModelOptions {
  readonly notice: Notice;
  readonly subject: Subject;
  show(subject: Subject): void;
}

/** Changes what stands on the grid, by a file that is chosen or dropped. */
export function modelSection({ notice, subject, show }: ModelOptions, signal: AbortSignal): HTMLElement {
  const caption = element('p', { class: 'hint' }, subject.caption);
  const picker = element('input', { type: 'file', multiple: true, hidden: true });
  let latest = 0;

  function use(next: Subject): void {
    latest++;
    caption.textContent = next.caption;
    const [warning, ...more] = next.warnings ?? [];
    if (warning) notice.warn(more.length > 0 ? `${warning} (And ${more.length} more.)` : warning);
    else notice.clear();
    show(next);
  }

  async function open(files: File[]): Promise<void> {
    if (files.length === 0) return;
    const main = files.find(({ name }) => /\.(glb|gltf|vrm)$/i.test(name)) ?? files[0];
    const turn = ++latest;
    notice.progress('Opening the file…');
    try {
      const loaded = await fileSubject(main, files);
      if (turn === latest) use(loaded);
    } catch (error) {
      if (turn === latest) notice.warn(`${main.name} did not open. ${messageOf(error)}`);
    }
  }

  picker.addEventListener('change', () => {
    open([...(picker.files ?? [])]);
    picker.value = '';
  });
  onFileDrop(open, notice, signal);

  const buttons = [
    button('Open a file…', () => picker.click()),
    button('Block character', () => use(characterSubject())),
  ];
  return section('Model', caption, element('div', { class: 'row' }, ...buttons, picker));
}
