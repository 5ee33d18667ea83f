import { element } from '../ui/dom.js';
import type { Studio } from './studio.js';
import { stemOf } from './uploads.js';
import { counted, firstOf } from './words.js';

/** Saves the character, with the ticked clips, as a `.glb`. */
export async function download(studio: Studio): Promise<void> {
  const { character, newClips, inPlace } = studio;
  if (!character) return;
  const name = `${stemOf(character.upload.file)}${newClips.length > 0 ? '-animated' : ''}.glb`;
  const orders = [...new Set(newClips.map(({ asset }) => asset))].map((source) => ({
    source: source.subject,
    clips: newClips.filter(({ asset }) => asset === source).map(({ index, name }) => ({ index, name })),
  }));
  try {
    const input = { target: character.subject, orders, inPlace };
    const { blob, count, problems } = await studio.queue.run(`Writing ${name}…`, 'download', input);
    const href = URL.createObjectURL(blob);
    element('a', { href, download: name }).click();
    // The browser may first ask where to put it.
    setTimeout(() => URL.revokeObjectURL(href), 60_000);
    const made = `${name} has ${count > 0 ? counted(count, 'new clip') : 'no new clips'}.`;
    studio.tell(problems.length > 0 ? 'warn' : 'say', firstOf([made, ...problems]));
  } catch (error) {
    studio.fail(error, `${name} could not be written. `);
  }
}
