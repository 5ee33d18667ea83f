// Usage: node bench/three/main.js [frame | rays]. trihedron/three against three.js and the add-ons that its users install.
import { hasReference } from '../../scripts/reference.js';
import { raceFrames } from './frames.js';
import { raceRays } from './rays.js';

const wanted = (name) => name.includes(process.argv[2] ?? '');
if (!hasReference) console.log('\nThe reference models are absent, so the characters are blocks, not knights.');
if (wanted('frame')) await raceFrames();
if (wanted('rays')) await raceRays();
