export type Child = Node | string | null | false;
type Attributes = Record<string, string | number | boolean | undefined>;

/** Makes an element. Strings become text nodes: nothing in the playground is ever parsed as HTML. */
export function element<Tag extends keyof HTMLElementTagNameMap>(
  tag: Tag,
  attributes: Attributes = {},
  ...children: Child[]
): HTMLElementTagNameMap[Tag] {
  const made = document.createElement(tag);
  for (const [name, value] of Object.entries(attributes)) {
    if (value !== undefined && value !== false) made.setAttribute(name, value === true ? '' : String(value));
  }
  made.append(...children.filter((child) => child !== null && child !== false));
  return made;
}

/** A sentence in which `backticks` mark code. */
export function prose(text: string): Child[] {
  return text.split('`').map((piece, index) => (index % 2 ? element('code', {}, piece) : piece));
}

/** A titled part of a side panel. */
export function section(title: Child, ...children: Child[]): HTMLElement {
  return element('section', { class: 'section' }, element('h2', {}, title), ...children);
}

/** Gives a function that asks for `work` to run before the next frame, once however often it is asked. */
export function oncePerFrame(work: () => void, signal: AbortSignal): () => void {
  let waiting = false;
  return () => {
    if (waiting) return;
    waiting = true;
    requestAnimationFrame(() => {
      waiting = false;
      if (!signal.aborted) work();
    });
  };
}
