import type { Kit } from './kit.js';

/** A lesson is one file that exports this, and one line in `../index.ts`. */
export interface Lesson {
  /** Its name in the address. */
  readonly slug: string;
  readonly title: string;
  readonly parts: readonly Part[];
}

/** One idea: a few sentences and one thing to drag. In all its text, `backticks` mark code. */
export interface Part {
  readonly slug: string;
  readonly title: string;
  readonly text: readonly string[];
  /** What to drag, and what to watch for. */
  readonly task: string;
  /** What is often taught, and why it is wrong. */
  readonly mistakes?: readonly string[];
  /** Sets the first pane above the others, not beside them. */
  readonly stacked?: boolean;
  build(kit: Kit): void;
}
