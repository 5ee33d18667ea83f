import { defineConfig } from 'vite';
import { sourceAliases } from '../scripts/entries.js';

export default defineConfig({
  // Relative addresses, and routes in the fragment, let the built site stand under any path.
  base: './',
  resolve: { alias: sourceAliases },
  // Only a worker that is a module can import a part of itself lazily.
  worker: { format: 'es' },
  // Vite does not look into workers for packages, and reloads the page when it meets one later, in the middle of a drop.
  optimizeDeps: { entries: ['index.html', 'src/character/work/worker.ts'] },
  // The glTF loader holds its decoders, and is fetched only when a file is opened.
  build: { target: 'es2022', chunkSizeWarningLimit: 1000 },
});
