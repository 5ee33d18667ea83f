import { createModel, type Model } from 'trihedron/animation';
import type { BoneOverrides, HumanoidBone } from 'trihedron/retarget';
import { kindOf, stemOf, type Upload } from './uploads.js';
import type { Jobs, Subject } from './work/jobs.js';
import type { Look } from './work/read.js';
import type { Survey } from './work/survey.js';

export interface Clip {
  readonly asset: Asset;
  /** Among its model's clips. */
  readonly index: number;
  readonly name: string;
  readonly duration: number;
}

/** What exporters call a clip that nobody has named. */
const stockName = /^$|mixamo\.com|^(Take|Animation|Motion|Armature(Action)?)[\s._\d]*$/i;

/** An open file. Any may lend its clips, and a glTF file that has meshes may be the character. */
export class Asset {
  readonly upload: Upload;
  readonly name: string;
  /** It has no vertices: those are in `look`. */
  readonly model: Model;
  readonly look: Look;
  /** What the file lacked. */
  readonly warnings: readonly string[];
  readonly clips: readonly Clip[];
  readonly isDrawn: boolean;
  readonly canBeCharacter: boolean;
  picks: BoneOverrides = {};
  #survey: Survey;
  #surveyed = this.picks;
  /** The bone that was last picked, and the picks before and after its run of changes. */
  #run: { bone: HumanoidBone; before: BoneOverrides; after: BoneOverrides } | null = null;

  constructor(upload: Upload, name: string, { look, rig, survey, warnings }: Awaited<ReturnType<Jobs['open']>>) {
    this.upload = upload;
    this.name = name;
    this.model = createModel(rig);
    this.look = look;
    this.warnings = warnings;
    this.#survey = survey;
    this.isDrawn = this.model.nodes.some(({ meshes }) => meshes.length > 0);
    this.canBeCharacter = this.isDrawn && ['glb', 'gltf', 'vrm'].includes(kindOf(upload.file) ?? '');
    const moving = [...this.model.clips.entries()].filter(([, clip]) => clip.channels.length > 0 || clip.visibility);
    this.clips = moving.map(([index, { name, duration }]) => {
      const own = moving.length === 1 && stockName.test(name) ? stemOf(upload.file) : name;
      return { asset: this, index, name: own || `Clip ${index + 1}`, duration };
    });
  }

  get survey(): Survey {
    return this.#survey;
  }

  get isHumanoid(): boolean {
    return this.#survey.missing.length === 0;
  }

  get subject(): Subject {
    return { upload: this.upload, picks: this.picks };
  }

  /**
   * `null` leaves the bone out. A node is one bone, so any other pick of it is dropped. That comes back if this bone
   * moves straight on, since the arrow keys pick every node on their way through a menu.
   */
  pick(bone: HumanoidBone, node: number | null): void {
    const before = this.#run?.bone === bone && this.#run.after === this.picks ? this.#run.before : this.picks;
    const kept = Object.entries(before).filter(([, taken]) => taken === null || taken !== node);
    this.picks = { ...Object.fromEntries(kept), [bone]: node };
    this.#run = { bone, before, after: this.picks };
  }

  /** Brings `survey` up to date with the picks. While bones are missing, the others and the placement stay. */
  async resurvey(run: (subject: Subject) => Promise<Survey>): Promise<void> {
    const { subject } = this;
    if (subject.picks === this.#surveyed) return;
    const found = await run(subject);
    const bones = Object.entries({ ...this.#survey.bones, ...subject.picks }).filter(
      ([bone, node]) => node !== null && !found.missing.includes(bone as HumanoidBone),
    );
    const partial = { ...this.#survey, missing: found.missing, bones: Object.fromEntries(bones) };
    this.#survey = found.missing.length === 0 ? found : partial;
    this.#surveyed = subject.picks;
  }
}
