import { base64, memoryFlagsAt } from '../generated/animation.js';
import { KernelModule } from '../loader.js';
import * as twins from '../twins/animation/index.js';

export const animationKernels = /* @__PURE__ */ new KernelModule({ base64, memoryFlagsAt }, twins);
