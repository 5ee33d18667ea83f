import { type ConventionName, conventions, type Layout, type Mat4, mat4 } from 'trihedron';
import { engineNames } from '../ui/engine-names.js';
import { convert, type Role, roleOf } from './axes.js';
import { activeSteps, productOf, type Step, stepKinds } from './steps.js';

export const languageNames = {
  trihedron: 'Trihedron',
  steps: 'Trihedron, step by step',
  glsl: 'GLSL',
  hlsl: 'HLSL',
  css: 'CSS',
  numpy: 'NumPy',
};

/** Every layout under its own name, after `'native'`: the one that a language's own matrix type takes. */
export function layoutNames(native = 'The language’s own'): Record<Layout | 'native', string> {
  const named = Object.fromEntries(conventions.layouts().map((layout) => [layout, layout]));
  return { native, ...(named as Record<Layout, string>) };
}

export interface CodeOptions {
  readonly language: keyof typeof languageNames;
  readonly layout: Layout | 'native';
  readonly axes: ConventionName;
}

interface Syntax {
  /** Shader languages want a decimal point, and no more digits than a float holds. */
  readonly floats?: boolean;
  readonly nativeLayout: 'row-major' | 'column-major';
  comment(text: string): string;
  /** The language's own matrix. Each of `lines` is a row or a column. */
  native(lines: string[]): string;
  /** A plain array in a named layout. */
  flat(lines: string[], count: number, layout: Layout): string;
}

const block = (lines: string[]): string => `\n${lines.map((line) => `  ${line}`).join(',\n')}\n`;
const nested = (lines: string[]): string => block(lines.map((line) => `[${line}]`));
const slashes = (text: string): string => `// ${text}`;

const syntaxes: Record<Exclude<CodeOptions['language'], 'steps'>, Syntax> = {
  trihedron: {
    nativeLayout: 'row-major',
    comment: slashes,
    native: (rows) => `const m = mat4.fromRows([${nested(rows)}]);`,
    flat: (lines, _, layout) => `const m = conventions.readMatrix([${block(lines)}], '${layout}');`,
  },
  glsl: {
    floats: true,
    nativeLayout: 'column-major',
    comment: slashes,
    native: (columns) => `// A column a line. Use as m * v.\nmat4 m = mat4(${block(columns)});`,
    flat: (lines, count) => `const float m[] = float[${count}](${block(lines)});`,
  },
  hlsl: {
    floats: true,
    nativeLayout: 'row-major',
    comment: slashes,
    native: (rows) => `// A row a line. Use as mul(m, v).\nfloat4x4 m = float4x4(${block(rows)});`,
    flat: (lines) => `static const float m[] = {${block(lines)}};`,
  },
  css: {
    nativeLayout: 'column-major',
    comment: (text) => `/* ${text} */`,
    native: (columns) => `/* A column a line. In CSS, y points down. */\ntransform: matrix3d(${block(columns)});`,
    flat: (lines) => `--m:${block(lines).trimEnd()};`,
  },
  numpy: {
    nativeLayout: 'row-major',
    comment: (text) => `# ${text}`,
    native: (rows) => `m = np.array([${nested(rows)}], dtype=float)`,
    flat: (lines) => `m = np.array([${block(lines)}], dtype=float)`,
  },
};

// A paste goes by these comments, and code that was copied long ago may still be pasted: keep their wording.
export const layoutComment = (layout: Layout): string => `Layout: ${layout}`;

export function axesComment(role: Role, axes: ConventionName): string {
  if (role === 'lens') return 'A lens: the axes of the world do not alter it';
  return `Axes and unit${role === 'view-projection' ? ' of the world in view' : ''}: ${engineNames[axes]}`;
}

/** `matrix`, which is in glTF's axes, as source text. Throws a `RangeError` if the layout cannot hold it. */
export function matrixCode(matrix: Mat4, { language, layout, axes }: CodeOptions): string {
  const syntax = syntaxes[language === 'steps' ? 'trihedron' : language];
  const role = roleOf(matrix);
  const converted = convert(matrix, role, 'gltf', axes);
  const stored = layout === 'native' ? syntax.nativeLayout : layout;
  const numbers = conventions.writeMatrix(converted, stored).map((value) => literal(value, syntax.floats));
  const width = numbers.length === 9 || stored === 'column-major-3x4' ? 3 : 4;
  const lines = Array.from({ length: numbers.length / width }, (_, line) =>
    numbers.slice(line * width, (line + 1) * width).join(', '),
  );
  const code = layout === 'native' ? syntax.native(lines) : syntax.flat(lines, numbers.length, layout);
  return [...[axesComment(role, axes), layoutComment(stored)].map(syntax.comment), code].join('\n');
}

/** The calls that build the steps' whole product, in glTF's axes. */
export function productCode(steps: readonly Step[]): string {
  const calls = activeSteps(steps).map(({ kind, values }) => stepKinds[kind].code(values.map(String)));
  return `const m = ${chainOf(calls)};`;
}

/** `productCode`, and then the calls that bring it to other axes and another layout. */
export function stepsCode(steps: readonly Step[], { layout, axes }: CodeOptions): string {
  const lines = [productCode(steps)];
  const role = roleOf(productOf(steps) ?? mat4.identity());
  const converts = axes !== 'gltf' && role !== 'lens';
  const conversion =
    role === 'transform'
      ? `conventions.between('gltf', '${axes}').matrix(m)`
      : `mat4.chain(conventions.between('${axes}', 'gltf').basis, m)`;
  if (converts) lines.push(`const converted = ${conversion};`);
  if (layout !== 'native') {
    lines.push(`const numbers = conventions.writeMatrix(${converts ? 'converted' : 'm'}, '${layout}');`);
  }
  return lines.join('\n');
}

function chainOf(calls: string[]): string {
  if (calls.length < 2) return calls[0] ?? 'mat4.identity()';
  // The types of `chain` take six steps at most.
  if (calls.length > 6) return chainOf([chainOf(calls.slice(0, 6)).replaceAll('\n', '\n  '), ...calls.slice(6)]);
  return `mat4.chain(${block(calls)})`;
}

function literal(value: number, float = false): string {
  const text = String(Number(value.toPrecision(float ? 9 : 15)));
  return float && /^-?\d+$/.test(text) ? `${text}.0` : text;
}
