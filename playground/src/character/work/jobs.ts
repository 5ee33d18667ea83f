// All that may take long. It runs in the worker, which may be ended at any time, so each job is given all that it needs.
import { isTrihedronError } from 'trihedron';
import type { Model, ModelClip } from 'trihedron/animation';
import { writeClips } from 'trihedron/gltf';
import { type BoneOverrides, type HumanoidBone, type RetargetOptions, retarget } from 'trihedron/retarget';
import { messageOf } from '../../ui/errors.js';
import { boneWords } from '../bones.js';
import { mannequinFile } from '../mannequin/file.js';
import type { Upload } from '../uploads.js';
import { decodeImages, type Look, readModel, rigOf } from './read.js';
import { survey } from './survey.js';

/** A file, and the bones that the user has picked in it. */
export interface Subject {
  readonly upload: Upload;
  readonly picks: BoneOverrides;
}

/** Clips of one file, and the names that they are to have. */
export interface Order {
  readonly source: Subject;
  readonly clips: readonly { readonly index: number; readonly name: string }[];
}

/** Hears how much of a job is done, from 0 to 1. */
export type Report = (done: number) => void;

const models = new Map<number, Model>();

async function modelOf(upload: Upload, onWarning: (message: string) => void = () => {}): Promise<Model> {
  const model = models.get(upload.id) ?? (await readModel(upload, onWarning));
  models.set(upload.id, model);
  return model;
}

async function makeClips(target: Subject, { source, clips }: Order, options: RetargetOptions): Promise<ModelClip[]> {
  const [to, from] = [await modelOf(target.upload), await modelOf(source.upload)];
  try {
    const bones = { sourceBones: source.picks, targetBones: target.picks };
    const made = retarget(to, from, { clips: clips.map(({ index }) => index), ...bones, ...options });
    return clips.map(({ name }, at) => ({ ...made.clips[to.clips.length + at], name }));
  } catch (error) {
    if (!(isTrihedronError(error) && error.code === 'not-humanoid')) throw error;
    const { file } = (error.details.subject === 'the source' ? source : target).upload;
    const missing = new Intl.ListFormat('en', { type: 'disjunction' }).format(
      (error.details.missing as HumanoidBone[]).map(boneWords),
    );
    throw new Error(`${file.name} does not look like a humanoid: no ${missing} was found in it.`);
  }
}

export const jobs = {
  mannequin: mannequinFile,

  async open(upload: Upload) {
    const warnings: string[] = [];
    const warn = (message: string): void => void warnings.push(message);
    const model = await modelOf(upload, warn);
    const images = await decodeImages(model, warn);
    const { nodes, skins, meshes, materials } = model;
    const look: Look = { nodes, skins, meshes, materials, images };
    return { look, rig: rigOf(model), warnings, survey: survey(model, {}) };
  },

  async close({ id }: Upload) {
    models.get(id)?.dispose();
    models.delete(id);
  },

  survey: async ({ upload, picks }: Subject) => survey(await modelOf(upload), picks),

  retarget: ({ target, order, inPlace }: { target: Subject; order: Order; inPlace: boolean }, report: Report) =>
    makeClips(target, order, { inPlace, onProgress: ({ done, total }) => report(done / total) }),

  /** A file whose clips cannot be made over is left out, and `problems` says why. */
  async download({ target, orders, inPlace }: { target: Subject; orders: Order[]; inPlace: boolean }, report: Report) {
    const total = orders.reduce((sum, { clips }) => sum + clips.length, 0);
    const clips: ModelClip[] = [];
    const problems: string[] = [];
    for (const order of orders) {
      const onProgress = ({ done }: { done: number }): void => report((clips.length + done) / total / 2);
      try {
        clips.push(...(await makeClips(target, order, { inPlace, onProgress })));
      } catch (error) {
        problems.push(`The clips of ${order.source.upload.file.name} were left out. ${messageOf(error)}`);
      }
    }
    const { file, sideFiles } = target.upload;
    const bytes = await writeClips(file, clips, {
      files: sideFiles,
      onProgress: ({ done, total }) => report((1 + done / total) / 2),
    });
    return { blob: new Blob([bytes], { type: 'model/gltf-binary' }), count: clips.length, problems };
  },
};

export type Jobs = typeof jobs;

/** What the worker sends for a job: any number of reports, and then its result or what went wrong. */
export type Reply = { done: number } | { result: unknown } | { problem: string };
