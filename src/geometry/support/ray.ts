import type { Ray } from '../../types/shapes.js';

export function newRay(): Ray {
  return { origin: [0, 0, 0], direction: [0, 0, 0] };
}
