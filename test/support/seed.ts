import fc from 'fast-check';

// A fixed seed makes a failure repeat. Set TRIHEDRON_SEED to explore other inputs.
fc.configureGlobal({ seed: Number(process.env.TRIHEDRON_SEED ?? 1843) });
