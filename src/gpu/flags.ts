// The values of GPUBufferUsage, GPUMapMode and GPUShaderStage. Outside a browser those need not be globals.

export const USAGE = {
  MAP_READ: 1,
  COPY_SRC: 4,
  COPY_DST: 8,
  INDEX: 16,
  VERTEX: 32,
  UNIFORM: 64,
  STORAGE: 128,
} as const;
export const MAP_READ = 1;
export const COMPUTE_STAGE = 4;
