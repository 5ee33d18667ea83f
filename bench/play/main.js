// Usage: node --expose-gc bench/play/main.js [update | reach]. What playing costs over posing, and IK against three.js.
import { loadModel } from 'trihedron/gltf';
import { hasReference, referencePath } from '../../scripts/reference.js';
import { raceReach } from './reach.js';
import { raceUpdate } from './update.js';

async function readSubject() {
  if (hasReference) {
    return {
      name: 'knights',
      model: await loadModel(referencePath('models', 'Knight.glb')),
      clips: {
        idle: 'Idle',
        walk: 'Walking_A',
        run: 'Running_A',
        throw: 'Throw',
        travel: 'Dodge_Left',
        otherTravel: 'Dodge_Forward',
      },
      limbs: { arm: 'wrist.r', leg: 'foot.l' },
    };
  }
  // With the project's paths, the figure would be a model of the sources, which the build refuses.
  (await import('tsx/esm/api')).register({ tsconfig: false });
  return {
    name: 'figures of boxes',
    model: (await import('../../examples/character/figure.ts')).figure,
    clips: { idle: 'Idle', walk: 'Walk', run: 'Run', throw: 'Throw', travel: 'Run', otherTravel: 'Walk' },
    limbs: { arm: 'rightHand', leg: 'leftFoot' },
  };
}

const subject = await readSubject();
if (process.argv[2] !== 'reach') raceUpdate(subject);
if (process.argv[2] !== 'update') raceReach(subject);
