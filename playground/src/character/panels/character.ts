import { button, menu, setEnabled } from '../../ui/controls.js';
import { element, section } from '../../ui/dom.js';
import type { Asset } from '../asset.js';
import { download } from '../download.js';
import { counted } from '../words.js';
import { clipList } from './clip-list.js';
import { type Context, hint, live, openButton, setText } from './kit.js';

export function toolbar({ studio, signal }: Context): HTMLElement {
  let isWriting = false;
  const save = button(
    '',
    async () => {
      isWriting = true;
      await download(studio);
      isWriting = false;
      sync();
    },
    'primary',
  );
  function sync(): void {
    const { character, newClips } = studio;
    setEnabled(save, character !== null && !isWriting);
    setText(save, newClips.length > 0 ? `Download +${newClips.length}` : 'Download');
    save.title = `The character as a .glb, with ${counted(newClips.length, 'ticked clip')} added`;
  }
  studio.watch(sync, signal);
  return element('div', { class: 'toolbar' }, element('h1', {}, 'Character'), save);
}

/** Which file is the character, and its own clips. */
export function characterSection(context: Context): HTMLElement {
  const { studio } = context;
  const chooser = live(
    context,
    () => [studio.assets],
    () => {
      const able = studio.assets.filter((asset) => asset.canBeCharacter);
      const options = Object.fromEntries(able.map(({ name }, index) => [index, name]));
      const choice = menu({ label: 'Character', options, value: '0' }, (index) =>
        studio.setCharacter(able[Number(index)]),
      );
      const facts = hint();
      return {
        children: [choice.element, facts],
        sync() {
          choice.value = String(able.indexOf(studio.character as Asset));
          setText(facts, studio.character ? describe(studio.character) : '');
        },
      };
    },
  );
  chooser.classList.add('chooser');
  const clips = live(
    context,
    () => [studio.character],
    () => clipList(studio, [null, ...(studio.character?.clips ?? [])]),
  );
  const root = section(
    'Model',
    chooser,
    clips,
    openButton('Open a character…', 'character', studio),
    hint('Or drop a .glb, a .vrm, or a .gltf with its files. Nothing leaves this browser.'),
  );
  root.dataset.role = 'character';
  return root;
}

function describe({ look, clips, isHumanoid }: Asset): string {
  const triangles = look.nodes
    .flatMap(({ meshes }) => meshes)
    .reduce((sum, mesh) => sum + look.meshes[mesh].indices.length / 3, 0);
  const joints = new Set(look.skins.flatMap((skin) => skin.joints)).size;
  const counts = [counted(triangles, 'triangle'), counted(joints, 'joint'), counted(clips.length, 'clip')];
  return `${isHumanoid ? 'A humanoid' : 'Not a humanoid'}: ${counts.join(', ')}.`;
}
