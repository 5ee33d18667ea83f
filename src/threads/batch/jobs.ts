import { boundsJob } from '../../batch/bounds.js';
import { composeJob } from '../../batch/compose.js';
import { cullBoxesJob, cullInstancesJob, cullSpheresJob } from '../../batch/cull.js';
import { gatherJob } from '../../batch/gather.js';
import { worldJob } from '../../batch/hierarchy.js';
import { invertJob, tryInvertJob } from '../../batch/invert.js';
import { morphJob } from '../../batch/morph.js';
import { multiplyJob } from '../../batch/multiply.js';
import { skinJob } from '../../batch/skin.js';
import { slerpJob } from '../../batch/slerp.js';
import { directionsJob, normalsJob, pointsJob } from '../../batch/transform.js';

/** A pool's batch functions, by name. */
export const jobs = {
  bounds: boundsJob,
  composeMatrices: composeJob,
  cullBoxes: cullBoxesJob,
  cullInstances: cullInstancesJob,
  cullSpheres: cullSpheresJob,
  gather: gatherJob,
  invertMatrices: invertJob,
  morph: morphJob,
  multiplyMatrices: multiplyJob,
  skin: skinJob,
  slerp: slerpJob,
  transformDirections: directionsJob,
  transformNormals: normalsJob,
  transformPoints: pointsJob,
  tryInvertMatrices: tryInvertJob,
  worldMatrices: worldJob,
};

export type JobName = keyof typeof jobs;
