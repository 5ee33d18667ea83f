import { type Command, Option } from 'commander';
import { type Axes, type Convention, type ConventionName, framesOf, names } from '../../conventions/axes.js';
import { layouts } from '../../conventions/layouts.js';
import { textError } from '../../explain/text/errors.js';
import { layoutOption } from '../matrix-input.js';
import { addNumericCommand, fileNamedBy } from '../numeric-command.js';
import { printJson, printLines, printNotice } from '../terminal.js';
import { type Input, type ShortText, shortText, withInput } from '../text-input.js';
import { writeWholeFile } from '../whole-file.js';
import { mindingMirrors } from './cameras.js';
import { convertTable, writeConverted } from './file.js';
import { jobFor, POSE_FILES } from './pose-files.js';
import { isMatrix, type Job, type Quantity } from './quantities.js';
import { holdsOneValue, openTable } from './table.js';
import { convertValue } from './value.js';

const QUANTITIES: Record<Quantity, string> = {
  point: 'a position or an offset, x,y,z, which takes the new unit',
  direction: 'a direction, x,y,z, which keeps its length',
  normal: 'a normal, x,y,z, which keeps its length',
  rotation: "an object's rotation, as a quaternion x,y,z,w",
  matrix: "an object's matrix, as it was printed",
  camera: "a camera's world matrix, as it was printed",
  view: 'a view matrix, world to camera, as it was printed',
};

const UNREAL =
  "Unreal has two conventions: 'unreal' for actors, which face +X, and 'unreal-import' for imported models, which face +Y.";

const HELP = `
Conventions: ${names().join(', ')}.
Or your own forward, up and right axes, and metres a unit: +x,+z,-y,0.01
${UNREAL}

Examples:
  trihedron convert --from blender --to unity --point -1,2,3
  trihedron convert --from unity --to ros poses.csv --out converted.csv
  trihedron convert --from blender --to three --camera path.csv
  trihedron convert --from opencv --to unity images.txt`;

const FILE = "a CSV file of points or poses, COLMAP's images.txt, a NeRF's transforms.json, or - for standard input";

interface ConvertOptions extends Partial<Job & Record<Quantity, string[] | true>> {
  from: string;
  to: string;
  fromCamera?: string;
  toCamera?: string;
}

export function addConvertCommand(program: Command): void {
  const command = addNumericCommand(program, 'convert')
    .description("convert a value, or a file of points or poses, to another engine's axes and unit")
    .argument('[file]', FILE)
    .requiredOption('--from <convention>', 'the convention of the input')
    .requiredOption('--to <convention>', 'the convention of the result');
  for (const [name, meaning] of Object.entries(QUANTITIES)) {
    const others = Object.keys(QUANTITIES).filter((other) => other !== name);
    command.addOption(new Option(`--${name} [value...]`, `${meaning}; or a file of them`).conflicts(others));
  }
  command
    .option('--from-camera <convention>', "the input's camera axes, if not those of --from")
    .option('--to-camera <convention>', "the result's camera axes, if not those of --to")
    .option('--layout <name>', `the order of a matrix's numbers: ${layouts().join(', ')}`)
    .option('--wxyz', 'quaternions without names have w first')
    .option('--columns <list>', "a file's columns to convert, by name or by number from 1: east,north,up")
    .addOption(
      new Option('--decimal <mark>', "a file's decimal mark, where it is ambiguous").choices(['point', 'comma']),
    )
    .option('--out <file>', 'write to a file, whole or not at all')
    .option('--json', 'print one JSON object')
    .addHelpText('after', HELP)
    .action(convert);
}

async function convert(argument: string | undefined, options: ConvertOptions): Promise<void> {
  const [from, to] = [sideOf('--from', options.from, options.fromCamera), sideOf('--to', options.to, options.toCamera)];
  const mayBeUnity = options.fromCamera === undefined && options.from.trim().toLowerCase() === 'unity';
  const notices = new Set<string>();
  const converter = mindingMirrors(from, to, mayBeUnity, notices);
  const quantity = (Object.keys(QUANTITIES) as Quantity[]).find((name) => options[name] !== undefined);
  const layout = layoutOption(options.layout);
  if (layout !== undefined && quantity !== undefined && !isMatrix(quantity)) {
    throw textError('unsupported', `--layout is for matrices, not for --${quantity}.`);
  }
  const given = quantity === undefined ? undefined : options[quantity];
  if (Array.isArray(given) && argument !== undefined)
    throw textError('ambiguous', `Give a value or the file '${argument}', not both.`);
  const words = Array.isArray(given) ? given : argument === undefined ? [] : [argument];

  const job = {
    ...options,
    converter,
    quantity,
    layout,
    notices,
    defaultCamera: options.fromCamera ? undefined : from,
  };
  const file = fileNamedBy(words);
  if (file === null) await convertOne({ name: `--${quantity}`, text: words.join(' ') }, job);
  else await withInput(file, (input) => convertInput(input, job));
  if (!options.json && [options.from, options.to].some((name) => /^\s*unreal\s*$/i.test(name))) notices.add(UNREAL);
  for (const notice of notices) printNotice(notice);
}

function convertInput(input: Input, job: Job): Promise<void> {
  const table = openTable(input);
  const poseFile = POSE_FILES.find(({ matches }) => matches(table.head));
  if (poseFile) return writeConverted(table, jobFor(poseFile, table, job), poseFile.convert);
  if (job.columns === undefined && holdsOneValue(table, job.quantity)) return convertOne(shortText(input), job);
  return writeConverted(table, job, convertTable);
}

async function convertOne(source: ShortText, job: Job): Promise<void> {
  if (job.quantity === undefined) {
    throw textError('ambiguous', `Say what the numbers are, with one of --${Object.keys(QUANTITIES).join(', --')}.`);
  }
  const { value, lines } = convertValue(source, job);
  if (job.out !== undefined) await writeWholeFile(job.out, `${lines.join('\n')}\n`);
  if (job.json) printJson({ value });
  else if (job.out === undefined) printLines(lines);
}

function sideOf(flag: string, world: string, camera = world): Convention {
  return { world: checkedConvention(world, flag), camera: checkedConvention(camera, `${flag}-camera`) };
}

function checkedConvention(text: string, flag: string): ConventionName | Axes {
  const [forward, up, right, meters = '1', ...rest] = text.split(',');
  const fault = `${flag} is '${text}', but must be forward, up, right and metres a unit, as in +x,+z,-y,0.01.`;
  if (up !== undefined && (right === undefined || rest.length > 0)) throw textError('wrong-length', fault);
  const axes = { forward, up, right, metersPerUnit: Number(meters) } as Axes;
  const convention = up === undefined ? (text as ConventionName) : axes;
  framesOf(convention, flag);
  return convention;
}
