import { base64, memoryFlagsAt } from '../generated/mesh.js';
import { KernelModule } from '../loader.js';
import * as twins from '../twins/mesh/index.js';

export const meshKernels = /* @__PURE__ */ new KernelModule({ base64, memoryFlagsAt }, twins);
