import { createModel, type Model, type ModelClip } from 'trihedron/animation';
import type { HumanoidBone } from 'trihedron/retarget';
import { messageOf } from '../ui/errors.js';
import { Asset, type Clip } from './asset.js';
import { dropUpload } from './file-store.js';
import type { Upload } from './uploads.js';
import { Cancelled, Queue } from './work/queue.js';

/** What is on the stage. It follows the user's choices as soon as their clips have been made. */
export interface Show {
  readonly character: Asset;
  readonly clip: Clip | null;
  readonly second: Clip | null;
  /** The character with just those two clips, in that order. One that could not be made has no keys. */
  readonly model: Model;
}

export interface Message {
  readonly kind: 'say' | 'warn';
  readonly text: string;
}

/** The open files and what is chosen among them. A clip is retargeted only when it is played or downloaded. */
export class Studio {
  readonly queue = new Queue(() => this.#announce());
  /** The mannequin is the first. */
  assets: readonly Asset[] = [];
  character: Asset | null = null;
  clip: Clip | null = null;
  /** The clip that the first is blended with. */
  second: Clip | null = null;
  inPlace = false;
  /** The clips that a download adds, unless they are the character's own. */
  readonly wanted = new Set<Clip>();
  /** Why a file's clips do not play on the character. */
  problems = new Map<Asset, string>();
  show: Show | null = null;
  /** Waits here until a page has shown it. */
  message: Message | null = null;
  readonly #changes = new EventTarget();
  #made = new Map<Clip, ModelClip>();
  /** The warning, and all that has been told after it, since the page was last idle. */
  #unsettled: string[] = [];
  #isStale = false;
  #isStaging = false;
  #turns = 0;
  #lastTurn: Promise<unknown> = Promise.resolve();

  /** Calls `listener` now, and after each change. */
  watch(listener: () => void, signal: AbortSignal): void {
    this.#changes.addEventListener('change', listener, { signal });
    listener();
  }

  /** Whether the stage has yet to catch up with what the user did. */
  get isBusy(): boolean {
    return this.#turns > 0 || this.#isStaging || this.queue.task !== undefined;
  }

  /** The file that the playing clip comes from, unless that is the character. */
  get source(): Asset | null {
    return this.clip && this.clip.asset !== this.character ? this.clip.asset : null;
  }

  get newClips(): Clip[] {
    return this.assets
      .flatMap((asset) => asset.clips)
      .filter((clip) => this.wanted.has(clip) && clip.asset !== this.character);
  }

  /** Runs `work`, which opens files, after all that was given before. */
  inTurn(work: () => Promise<void>): void {
    this.#turns++;
    this.#announce();
    this.#lastTurn = this.#lastTurn.then(async () => {
      await work().catch((error) => this.fail(error));
      this.#turns--;
      this.#announce();
    });
  }

  /** A file's contents, under a name that none of the `assets` has. It is not yet one of them. */
  async read(upload: Upload): Promise<Asset> {
    const given = upload.file.name;
    const opened = await this.queue.run(`Opening ${given}…`, 'open', upload);
    let name = given;
    for (let number = 2; this.assets.some((asset) => asset.name === name); number++) name = `${given} (${number})`;
    return new Asset(upload, name, opened);
  }

  /** A motion that was playing goes on, on the new character. */
  setCharacter(asset: Asset): void {
    const keepsClip = this.clip && this.wanted.has(this.clip) && asset.isHumanoid;
    if (!keepsClip) this.clip = asset.clips.find(({ name }) => /^(idle|walk)$/i.test(name)) ?? asset.clips[0] ?? null;
    if (!keepsClip) this.second = null;
    this.character = asset;
    this.#remake();
  }

  play(clip: Clip | null): void {
    this.clip = clip;
    this.#restage();
  }

  blendWith(clip: Clip | null): void {
    this.second = clip;
    this.#restage();
  }

  setInPlace(inPlace: boolean): void {
    this.inPlace = inPlace;
    this.#remake();
  }

  pick(asset: Asset, bone: HumanoidBone, node: number | null): void {
    asset.pick(bone, node);
    this.#remake();
  }

  /** Leaves the bones of the character and the source to be found again. */
  forgetPicks(): void {
    for (const asset of [this.character, this.source]) if (asset) asset.picks = {};
    this.#remake();
  }

  want(clips: readonly Clip[], isWanted: boolean): void {
    for (const clip of clips) this.wanted[isWanted ? 'add' : 'delete'](clip);
    this.#announce();
  }

  remove(asset: Asset): void {
    this.assets = this.assets.filter((each) => each !== asset);
    if (this.clip?.asset === asset) this.clip = this.character?.clips[0] ?? null;
    if (this.second?.asset === asset) this.second = null;
    this.want(asset.clips, false);
    this.close(asset);
    this.#remake();
  }

  /** Lets go of the worker's copy and the browser's. */
  close({ upload }: Asset): void {
    dropUpload(upload.id);
    // A worker that is stopped meanwhile has let go too.
    this.queue.run(`Closing ${upload.file.name}…`, 'close', upload).catch(() => {});
  }

  /** The clip on the character, or `null` with the reason among the `problems`. */
  async make(clip: Clip): Promise<ModelClip | null> {
    // A change meanwhile replaces both maps, so that what is out of date is stored where nobody looks.
    const { character, inPlace, problems } = this;
    const made = this.#made;
    const { asset, index, name } = clip;
    if (!character || asset === character) return asset.model.clips[index];
    if (!made.has(clip) && !problems.has(asset)) {
      const input = { target: character.subject, order: { source: asset.subject, clips: [{ index, name }] }, inPlace };
      try {
        made.set(clip, (await this.queue.run(`Fitting ${name} to ${character.name}…`, 'retarget', input))[0]);
      } catch (error) {
        if (error instanceof Cancelled) throw error;
        problems.set(asset, messageOf(error));
      }
    }
    return made.get(clip) ?? null;
  }

  #remake(): void {
    this.#made = new Map();
    this.problems = new Map();
    this.#restage();
  }

  /** Choices that are made while the worker is busy are taken together, when it is done. */
  async #restage(): Promise<void> {
    this.#isStale = true;
    this.#announce();
    if (this.#isStaging) return;
    this.#isStaging = true;
    try {
      while (this.#isStale) {
        this.#isStale = false;
        await this.#stage();
      }
    } catch (error) {
      const { character = this.character, clip = null, second = null } = this.show ?? {};
      if (this.assets.includes(character as Asset)) this.character = character;
      [this.clip, this.second] = [clip, second].map((each) => (each && this.assets.includes(each.asset) ? each : null));
      this.#made = new Map();
      this.fail(error);
    }
    this.#isStaging = false;
    this.#announce();
  }

  async #stage(): Promise<void> {
    const { character, source, clip, second } = this;
    if (!character) return;
    for (const asset of source ? [character, source] : [character]) {
      await asset.resurvey((subject) => this.queue.run(`Matching the bones of ${asset.name}…`, 'survey', subject));
    }
    const clips = [];
    for (const each of [clip, second]) clips.push((each && (await this.make(each))) ?? { channels: [] });
    if (this.#isStale) return;
    // With the bones in it, `plantFeet` follows the user's picks.
    const humanoidBones = character.isHumanoid ? character.survey.bones : undefined;
    const model = createModel({ ...character.model, clips, humanoidBones });
    this.show?.model.dispose();
    this.show = { character, clip, second, model };
  }

  fail(error: unknown, preface = ''): void {
    if (error instanceof Cancelled) this.tell('say', 'Cancelled.');
    else this.tell('warn', preface + messageOf(error));
  }

  /** A warning is not replaced by the work that was waiting behind it: what that has to tell is added. */
  tell(kind: Message['kind'], text: string): void {
    const told = this.#unsettled;
    if ((kind === 'warn' || told.length > 0) && !told.includes(text)) told.push(text);
    this.message = told.length > 0 ? { kind: 'warn', text: told.join(' ') } : { kind, text };
    this.#announce();
  }

  #announce(): void {
    this.#changes.dispatchEvent(new Event('change'));
    if (this.isBusy || this.#unsettled.length === 0) return;
    // A job's end is announced before whoever awaits it has had their say.
    setTimeout(() => {
      if (!this.isBusy) this.#unsettled = [];
    });
  }
}
