import { base64, memoryFlagsAt } from '../generated/crowd.js';
import { KernelModule } from '../loader.js';
import * as twins from '../twins/crowd/index.js';

export const crowdKernels = /* @__PURE__ */ new KernelModule({ base64, memoryFlagsAt }, twins);
