import { entries } from './scripts/entries.js';

export default {
  entryPoints: entries.map((entry) => entry.source),
  tsconfig: 'tsconfig.build.json',
  out: 'docs/reference',
  readme: 'none',
  excludeInternal: true,
  // What a crowd inherits from three.js is documented there.
  excludeExternals: true,
  externalPattern: ['**/node_modules/**'],
  disableSources: true,
  // The tuples and tags behind the value types are left unexported on purpose.
  validation: { notDocumented: true, notExported: false },
  requiredToBeDocumented: ['Class', 'Function', 'Interface', 'Method', 'TypeAlias', 'Variable'],
  treatWarningsAsErrors: true,
};
