import './character.css';
import type { Page } from '../page.js';
import { element } from '../ui/dom.js';
import { onFileDrop } from '../ui/file-drop.js';
import { notice as createNotice } from '../ui/notice.js';
import { begin } from './keeping.js';
import { openFiles, type Role } from './opening.js';
import { bonesSection } from './panels/bone-table.js';
import { characterSection, toolbar } from './panels/character.js';
import { motionsSection } from './panels/motions.js';
import { blendSection, limbsSection } from './panels/pose.js';
import { progressBar } from './panels/progress.js';
import { timeline } from './panels/timeline.js';
import { Settings } from './posing.js';
import { characterStage } from './scene/stage.js';
import { Studio } from './studio.js';

// These outlast the page, so that a visit to another loses nothing, and work goes on meanwhile.
const studio = new Studio();
const settings = new Settings();
settings.isPlaying = !matchMedia('(prefers-reduced-motion: reduce)').matches;
begin(studio, settings);

export const characterPage: Page = (root, _route, signal) => {
  document.title = 'Character · Trihedron';
  const stage = characterStage(studio, settings, () => limbs.sync(), signal);
  const context = { studio, settings, signal, redraw: stage.invalidate };
  const limbs = limbsSection(context, stage.performer);
  const notice = createNotice();
  stage.element.append(notice.element, progressBar(context));

  const page = element(
    'div',
    { class: 'workbench studio' },
    element(
      'div',
      { class: 'panel steps-panel' },
      toolbar(context),
      characterSection(context),
      motionsSection(context),
    ),
    element('div', { class: 'scene' }, stage.element, timeline(context)),
    element('div', { class: 'panel result-panel' }, blendSection(context), limbs.element, bonesSection(context)),
  );
  studio.watch(() => {
    page.ariaBusy = String(studio.isBusy);
    if (studio.message) notice[studio.message.kind](studio.message.text);
    studio.message = null;
  }, signal);

  const onDrop = (files: File[], target: EventTarget | null): void => {
    const role = target instanceof Element ? target.closest<HTMLElement>('[data-role]')?.dataset.role : undefined;
    openFiles(studio, files, role as Role | undefined);
  };
  onFileDrop(onDrop, notice, signal);
  root.append(page);
};
