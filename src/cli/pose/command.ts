import type { Command } from 'commander';
import { parseFrames } from '../models/frames.js';
import { type PoseOptions, parseTime } from './options.js';

export function addPoseCommand(program: Command): void {
  program
    .command('pose')
    .description('pose a model, then measure, draw or bake it')
    .argument(
      '[model]',
      'a .glb, .gltf, .vrm, .vrma, .bvh or .fbx, by path or URL (default: the built-in block character)',
    )
    .option('--clip <name>', 'the clip, by its name or its number from 0 (default: the first)')
    .option('--time <seconds>', 'the moment in the clip', parseTime, 0)
    .option('--loop', 'wrap a time that is outside the clip, where it would stop at the end')
    .option('--hide <mesh...>', 'leave these meshes out, by name or number')
    .option(
      '--frames <count>',
      'give the bounds over the whole clip, from this many poses, which a sheet draws',
      parseFrames,
    )
    .option('--image <file.png>', 'draw the pose')
    .option('--sheet <file.png>', "draw the clip's frames side by side: 8, or as --frames says")
    .option('--skeleton', 'draw the bones too')
    .option('--out <file.glb>', 'bake the pose into a still model')
    .option('--list', 'list the clips, meshes and joints, and pose nothing')
    .option('--root <folder>', "a wider folder than the model's own, in which its buffers and images may lie")
    .option('--json', 'print one JSON object')
    .addHelpText('after', '\nExample:\n  trihedron pose fox.glb --clip Run --time 0.4 --image fox.png')
    .action(async (file: string | undefined, options: PoseOptions) => {
      // The other commands should not wait for glTF-Transform to load.
      const { runPose } = await import('./run.js');
      await runPose(file, options);
    });
}
