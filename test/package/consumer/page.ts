import { useEveryEntry } from './program.js';

Object.assign(globalThis, { result: useEveryEntry(new URL('character.glb', location.href)) });
