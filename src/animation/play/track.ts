import type { ClipPlayback, Step } from './playback.js';

export const BASE = 'base';
/** A track drops any more playbacks than this that are fading out, so that its cost does not grow. */
export const MOST_FADING = 2;

/**
 * What one track plays, and its one fade. A fade that interrupts another takes the weights as they stand, and runs them
 * all down together, so no weight jumps.
 */
export class Track {
  readonly name: string;
  /** Those that are fading out, oldest first, and then the current one. */
  readonly playbacks: ClipPlayback[] = [];
  current: ClipPlayback | null = null;
  /** The fade's seconds, or 0 if there is none. */
  duration = 0.5;
  elapsed = 0.5;
  /** What `weigh` last found: how far the fade has come, from 0 to 1. */
  progress = 0.5;
  /** What is left of the playbacks that it dropped: a change to a pose's values, which fades out as they would have. */
  remnant: Float64Array | null = null;
  remnantShare = 0.5;
  /** Whether the remnant goes on top of all tracks, as what is additive does. If not, the tracks above cover it. */
  isRemnantAdditive = false;

  constructor(name: string) {
    this.name = name;
    this.duration = this.elapsed = 0;
  }

  /** Finds `progress`, and each playback's `presence`, at a fraction of a step that has not yet been `pass`ed. */
  weigh(step: Step): void {
    const { playbacks, duration, current } = this;
    const elapsed = this.elapsed + Math.abs(step.seconds) * step.fraction;
    // Six steps of a sixtieth fall short of a tenth by a rounding.
    const progress = elapsed < duration * (1 - 1e-12) ? elapsed / duration : 1;
    this.progress = progress;
    for (let index = 0; index < playbacks.length; index++) {
      const playback = playbacks[index];
      playback.presence = playback.strength * (playback === current ? progress : playback.share * (1 - progress));
    }
  }

  /** Lets a whole step go by. */
  pass(step: Step): void {
    this.weigh(step);
    if (this.duration === 0) return;
    if (this.progress < 1) this.elapsed += Math.abs(step.seconds);
    else this.fadeTo(this.current, 0);
  }

  /** Begins a fade from what it plays, as last weighed, to `next` or to nothing. */
  fadeTo(next: ClipPlayback | null, duration: number): void {
    const { playbacks, progress, current } = this;
    let kept = 0;
    for (let index = 0; duration > 0 && index < playbacks.length; index++) {
      const playback = playbacks[index];
      playback.share = playback === current ? progress : playback.share * (1 - progress);
      if (playback.share > 0) playbacks[kept++] = playback;
    }
    if (next) playbacks[kept++] = next;
    playbacks.length = kept;
    this.remnantShare *= 1 - progress;
    if (duration === 0) this.remnant = null;
    this.current = next;
    this.duration = duration + 0;
    this.elapsed = 0;
  }

  /** Puts the playbacks of the track that it replaces in the place of its own that play the same, for those who hold them. */
  adopt(old: Track | undefined): void {
    const { playbacks } = this;
    const spare = [...(old?.playbacks ?? [])];
    for (let index = playbacks.length - 1; index >= 0; index--) {
      const own = playbacks[index];
      const at = spare.findLastIndex(({ program }) => program.equals(own.program));
      if (at < 0) continue;
      playbacks[index] = spare.splice(at, 1)[0].copy(own);
      if (own === this.current) this.current = playbacks[index];
    }
  }

  get remnantWeight(): number {
    return this.remnantShare * (1 - this.progress);
  }

  get hasCoveredRemnant(): boolean {
    return this.remnant !== null && !this.isRemnantAdditive;
  }

  /** How many playbacks are fading out. */
  get fadingCount(): number {
    return this.playbacks.length - (this.current ? 1 : 0);
  }

  /** Whether a playback that is fading out is additive, or what is left of earlier ones is. */
  get isFadingAdditive(): boolean {
    if (this.remnant && this.isRemnantAdditive) return true;
    return this.playbacks.some((playback) => playback !== this.current && playback.program.additive);
  }

  /** Drops the remnant, and the weakest of those that are fading out, whose share goes to the strongest. */
  dropWeakest(): void {
    const byShare = this.playbacks.slice(0, this.fadingCount).sort((a, b) => a.share - b.share);
    byShare[byShare.length - 1].share = Math.min(byShare[byShare.length - 1].share + byShare[0].share, 1);
    this.playbacks.splice(this.playbacks.indexOf(byShare[0]), 1);
    this.remnant = null;
  }
}
