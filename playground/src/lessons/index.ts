import { columns } from './columns.js';
import { depth } from './depth.js';
import { determinant } from './determinant.js';
import { engines } from './engines.js';
import { hierarchies } from './hierarchies.js';
import { normals } from './normals.js';
import { order } from './order.js';
import { rotations } from './rotations.js';
import type { Lesson } from './scaffold/lesson.js';
import { skinning } from './skinning.js';
import { spaces } from './spaces.js';
import { vectors } from './vectors.js';
import { viewpoints } from './viewpoints.js';

export const lessons: readonly Lesson[] = [
  vectors,
  columns,
  order,
  determinant,
  hierarchies,
  spaces,
  depth,
  normals,
  rotations,
  skinning,
  engines,
  viewpoints,
];
