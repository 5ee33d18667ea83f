import type { Command } from 'commander';
import { parseFrames } from '../models/frames.js';
import { parseTolerance, type RetargetCommandOptions } from './options.js';

const EXAMPLES = `
A map names only the bones that were found wrongly, as null leaves one out:
  { "source": { "hips": "Pelvis" }, "target": { "leftHand": "wrist.l", "jaw": null } }

Example:
  trihedron retarget hero.glb --from walk.bvh --out hero-walking.glb --sheet walk.png`;

export function addRetargetCommand(program: Command): void {
  program
    .command('retarget')
    .description("add other humanoids' clips, or motion capture, to a character")
    .usage('<character> --from <file...> --out <file.glb> [options]')
    .argument('<character>', 'a .glb, .gltf or .vrm, by path or URL')
    .requiredOption('--from <file...>', 'where the clips are: .glb, .gltf, .vrm, .vrma, .bvh or .fbx')
    .option('--clip <name...>', 'take only these clips, by name or number from 0 (default: all)')
    .option('--map <file.json>', 'bones that stand, whatever is found')
    .option('--in-place', 'take out the travel over the ground')
    .option(
      '--tolerance <fraction>',
      "how far a joint may stray for fewer keys, as a fraction of the character's size (default: 0.0001)",
      parseTolerance,
    )
    .option('--out <file.glb>', 'write the character, with the new clips after its own')
    .option('--sheet <file.png>', "draw each clip's frames side by side, the source's above the result's")
    .option('--frames <count>', 'how many frames of a clip the sheet has (default: 8)', parseFrames)
    .option('--skeleton', 'draw the bones too')
    .option('--root <folder>', "a wider folder than a model's own, in which its buffers and images may lie")
    .option('--json', 'print one JSON object')
    .addHelpText('after', EXAMPLES)
    .action(async (file: string, options: RetargetCommandOptions) => {
      const { runRetarget } = await import('./run.js');
      await runRetarget(file, options);
    });
}
