export { GpuBatch } from './batch/batch.js';
export type { GpuArray, GpuPlace, GpuStrided } from './batch/span.js';
export { GpuCrowd, type GpuCrowdOptions } from './crowd/crowd.js';
export type { GpuCrowdMesh, GpuCrowdPiece, GpuCrowdSlots } from './crowd/mesh.js';
export { skinningGlsl, skinningWgsl } from './skinning.js';

// TypeScript before 6 has no WebGPU. These let the declarations compile there, and merge with the real ones elsewhere.
declare global {
  interface GPUBuffer {}
  interface GPUCommandEncoder {}
  interface GPUDevice {}
  interface GPURenderPassEncoder {}
}
