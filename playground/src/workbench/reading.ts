// Pasted text as steps: the page's own code, which says how it was written, or a matrix from anywhere.
import { type ConventionName, conventions, type Layout, type Mat4, quat } from 'trihedron';
import { explain, parseMatrix } from 'trihedron/explain';
import { engineNames } from '../ui/engine-names.js';
import { formatAngle, formatSignificant, formatVector } from '../ui/format.js';
import { convert, type Role, roleOf, roles } from './axes.js';
import { axesComment, layoutComment, productCode } from './code.js';
import { isWithinRange, largest, maxSteps, type Step, type StepKind, stepKinds } from './steps.js';

export interface Reading {
  readonly steps: readonly Step[];
  /** How the text was understood, in sentences. */
  readonly account: string;
}

const fitsBoth = 'That is a guess, since the text fits both orders: choose a layout to settle it.';

/** The text's own comments overrule `layout` and `axes`. Throws, with a reason for people, if it holds no matrix. */
export function readText(text: string, layout: Layout | 'native', axes: ConventionName): Reading {
  const steps = readStepsCode(text);
  if (steps) return { steps, account: 'Read step by step.' };

  const { layout: statedLayout, axes: stated } = readComments(text);
  const parsed = parseMatrix(text, { layout: statedLayout ?? (layout === 'native' ? undefined : layout) });
  if (!parsed.matrix.every(Number.isFinite)) throw new RangeError(explain(parsed.matrix).warnings[0].message);
  const { name, role } = stated ?? { name: axes, role: roleOf(parsed.matrix) };
  const values = convert(parsed.matrix, role, name, 'gltf');
  if (!isWithinRange(values)) throw new RangeError(`It has a number past ${formatSignificant(largest)}.`);

  const account = [
    `Read as ${parsed.layout}${statedLayout ? ', as its comment says' : ''}.`,
    ...(parsed.notes ?? []),
    parsed.assumed && (parsed.notes ? 'That is a guess.' : fitsBoth),
    name !== 'gltf' && conversionAccount(parsed.matrix, role, engineNames[name]),
  ];
  return { steps: [{ kind: 'matrix', values, on: true }], account: account.filter(Boolean).join(' ') };
}

/** What `matrixCode` wrote above the numbers, if it is there. */
function readComments(text: string) {
  const comments = text.match(/(?<=\/\/|\/\*|#)[^*\r\n]*/g)?.map((each) => each.replace(/\s+/g, ' ').trim()) ?? [];
  const layout = conventions.layouts().find((name) => comments.includes(layoutComment(name)));
  const axes = conventions
    .names()
    .flatMap((name) => roles.map((role) => ({ name, role })))
    .find(({ name, role }) => comments.includes(axesComment(role, name)));
  const unknown = !axes && comments.find((comment) => comment.startsWith('Axes and unit'));
  if (unknown) throw new RangeError(`Its comment “${unknown}” names no known axes. Remove that, and choose them.`);
  return { layout, axes };
}

/** Whether `text` was meant as a whole matrix, be it a faulty one, and not as a number or a row. */
export function isMeantAsMatrix(text: string): boolean {
  try {
    readText(text, 'native', 'gltf');
    return true;
  } catch {
    return (text.match(/\d+(\.\d+)?(e[-+]?\d+)?|nan|inf/gi)?.length ?? 0) >= 9;
  }
}

function conversionAccount(matrix: Mat4, role: Role, engine: string): string {
  if (role === 'lens') return 'It is a lens, which no change of the world’s axes alters.';
  const { rotation, lenses } = explain(matrix);
  const converted = `The page shows it in glTF’s axes, not those of ${engine}`;
  const { axis, angle } = quat.toAxisAngle(rotation ?? quat.identity());
  if (role === 'transform' && lenses) return `${converted}. If it is an orthographic lens, paste it as glTF.`;
  return angle > 1e-3
    ? `${converted}, where it turns ${formatAngle(angle)} about ${formatVector(axis)}.`
    : `${converted}.`;
}

/** The steps for which `productCode` writes what `text` begins with, or `null`. */
function readStepsCode(text: string): Step[] | null {
  const bare = (code: string): string => code.replace(/\s/g, '');
  const statement = `${bare(text).split(';')[0]};`;
  const calls = statement.match(/mat4\.\w+\(\[[^\]]*\](,radians\([^)]*\))?\)/g) ?? [];
  const steps = calls.flatMap((call) => {
    const numbers = call.match(/(?<=[[(,])-?\d[\d.e+-]*/g) ?? [];
    const kind = (Object.keys(stepKinds) as StepKind[]).find(
      (each) => stepKinds[each].initial.length === numbers.length && bare(stepKinds[each].code(numbers)) === call,
    );
    return kind ? [{ kind, values: numbers.map(Number), on: true }] : [];
  });
  return steps.length <= maxSteps && bare(productCode(steps)) === statement ? steps : null;
}
