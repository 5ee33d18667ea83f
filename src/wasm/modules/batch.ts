import { base64, memoryFlagsAt } from '../generated/batch.js';
import { KernelModule } from '../loader.js';
import * as twins from '../twins/batch/index.js';

/** The kernels of `trihedron/batch`. */
export const batchKernels = /* @__PURE__ */ new KernelModule({ base64, memoryFlagsAt }, twins);
