declare const shape: unique symbol;
declare const space: unique symbol;
declare const kind: unique symbol;
declare const from: unique symbol;
declare const to: unique symbol;

/** The absence of a tag. An untagged value meets a value of any space or kind. */
// biome-ignore lint/suspicious/noExplicitAny: only `any` is assignable both to and from every tag.
export type Untagged = any;

/** Marks a value that lies in one space, for the compiler alone. `Shape` keeps apart values of equal length. */
export interface SpaceTag<Shape, Space, Kind> {
  readonly [shape]?: Shape;
  readonly [space]?: Space;
  readonly [kind]?: Kind;
}

/** Marks a value that carries one space to another, for the compiler alone. */
export interface MapTag<Shape, From, To> {
  readonly [shape]?: Shape;
  readonly [from]?: From;
  readonly [to]?: To;
}
