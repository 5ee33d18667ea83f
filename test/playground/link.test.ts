import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { readLink, writeLink } from '../../playground/src/workbench/link.js';
import { blankState } from '../../playground/src/workbench/state.js';
import { foldInto, productOf } from '../../playground/src/workbench/steps.js';
import { expectClose } from '../support/close.js';

// These links have been sent. Add to them, but never change one or what it means.
describe('links of version 1', () => {
  test('a bare version is an empty bench', () => {
    expect(readLink('v=1')).toEqual({
      steps: [],
      played: 1,
      view: null,
      note: '',
      language: 'trihedron',
      layout: 'native',
      axes: 'gltf',
    });
  });

  test('every field is read, and written back letter for letter', () => {
    const link =
      'steps=move:1,-2.5,3e-7;off-turn:0,1,0,90&played=0.25&view=30,20,2.4,0,0.8,0&language=glsl&layout=row-major-3x4' +
      '&axes=unreal-import&note=Why+is+it+%3Cb%3E+%26+90%C2%B0%3F%0AA%2BB&v=1';
    expect(readLink(link)).toEqual({
      steps: [
        { kind: 'move', values: [1, -2.5, 3e-7], on: true },
        { kind: 'turn', values: [0, 1, 0, 90], on: false },
      ],
      played: 0.25,
      view: { yaw: 30, pitch: 20, radius: 2.4, target: [0, 0.8, 0] },
      note: 'Why is it <b> & 90°?\nA+B',
      language: 'glsl',
      layout: 'row-major-3x4',
      axes: 'unreal-import',
    });
    expect(writeLink(readLink(link))).toBe(link);
  });

  // biome-ignore format: a link and its matrix, by columns, a line
  test.each([
    ['steps=move:1,2,3&v=1', [1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1, 0, 1, 2, 3, 1]],
    ['steps=turn:0,0,2,90&v=1', [0, 1, 0, 0, -1, 0, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1]],
    ['steps=scale:2,-3,4&v=1', [2, 0, 0, 0, 0, -3, 0, 0, 0, 0, 4, 0, 0, 0, 0, 1]],
    ['steps=shear:2,3,4&v=1', [1, 0, 0, 0, 2, 1, 0, 0, 3, 4, 1, 0, 0, 0, 0, 1]],
    ['steps=mirror:2,0,0,-2&v=1', [-1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1, 0, 2, 0, 0, 1]],
    ['steps=matrix:1,2,3,4,5,6,7,8,9,10,11,12,13,14,15,16&v=1', [1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15, 16]],
    ['steps=move:1,0,0;off-scale:9,9,9;turn:0,0,1,90&v=1', [0, 1, 0, 0, -1, 0, 0, 0, 0, 0, 1, 0, 0, 1, 0, 1]],
    ['steps=move:4,0,0;scale:3,1,1&played=0.75&v=1', [2, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1, 0, 8, 0, 0, 1]],
    ['steps=turn:0,0,0,90;move:1,0,0&v=1', [1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1, 0, 1, 0, 0, 1]],
  ])('%s keeps its matrix', (link, matrix) => {
    const { steps, played } = readLink(link);
    expectClose(productOf(steps, played), matrix);
  });

  test.each([
    ['language', 'trihedron steps glsl hlsl css numpy'],
    [
      'layout',
      'native column-major row-major column-major-3x4 row-major-3x4 column-major-3x3 row-major-3x3 padded-3x3 ode scale-column scale-column-transposed',
    ],
    [
      'axes',
      'gltf three babylon godot unity unreal unreal-import blender maya 3dsmax direct3d opengl opencv ros minecraft',
    ],
  ])('every %s keeps its name', (field, names) => {
    for (const name of names.split(' ')) expect(readLink(`${field}=${name}&v=1`)[field]).toBe(name);
  });

  test.each([
    ['escaped by a mail program', 'steps=move%3A1%2C2%2C3&v=1'],
    ['at the end of a sentence', 'steps=move:1,2,3&v=1).'],
    ['with a tracker’s field', 'steps=move:1,2,3&v=1&utm_source=chat'],
    ['in another order', 'v=1&steps=move:1,2,3'],
  ])('a link %s still opens', (_, link) => {
    expect(readLink(link).steps).toEqual([{ kind: 'move', values: [1, 2, 3], on: true }]);
  });
});

test('any state comes back from its address with every digit', () => {
  const number = fc.double({ noNaN: true, noDefaultInfinity: true }).map((value) => value + 0);
  const counts = Object.entries({ move: 3, turn: 4, scale: 3, shear: 3, mirror: 4, matrix: 16 });
  const steps = counts.map(([kind, count]) =>
    fc.record({
      kind: fc.constant(kind),
      values: fc.array(number, { minLength: count, maxLength: count }),
      on: fc.boolean(),
    }),
  );
  const parts = fc.record({
    steps: fc.array(fc.oneof(...steps)),
    played: fc.double({ min: 0, max: 1, noNaN: true }),
    note: fc.string({ unit: 'grapheme' }),
  });
  fc.assert(
    fc.property(parts, (part) => {
      const state = { ...blankState, ...part };
      const { hash } = new URL(`http://localhost/#/?${writeLink(state)}`);
      expect(readLink(hash.slice('#/?'.length))).toEqual(state);
    }),
  );
});

test('editing a cell on a full bench leaves a link that opens', () => {
  const { steps } = readLink(`steps=${Array(64).fill('off-move:1,0,0').join(';')}&v=1`);
  const edited = foldInto(steps, [2, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1]);
  expect(readLink(writeLink({ ...blankState, steps: edited })).steps[0].values[0]).toBe(2);
});

describe('a damaged link', () => {
  test('is known wherever it was cut short', () => {
    const link = 'steps=move:10,20,30;turn:0,1,0,45&played=0.55&note=hello&v=1';
    for (let end = 0; end < link.length; end++) expect(() => readLink(link.slice(0, end))).toThrow('cut short');
  });

  test.each([
    ['steps=move:1,2,3&v=2', 'its version is “2”'],
    ['steps=spin:1,2,3&v=1', '“spin” is no known kind of step'],
    ['steps=constructor:1&v=1', '“constructor” is no known kind of step'],
    ['steps=move:1,2,3;turn:0,1,0&v=1', 'step 2 needs 4 numbers'],
    ['steps=move:1,,3&v=1', 'step 1 has “” in place of a number'],
    ['steps=move:1,NaN,3&v=1', '“NaN” in place of a number'],
    ['steps=move:1,1e999,3&v=1', '“1e999” in place of a number'],
    ['steps=move:1,0x10,3&v=1', '“0x10” in place of a number'],
    ['steps=move:1,%E0%A4%A,3&v=1', 'in place of a number'],
    [`steps=${Array(65).fill('move:1,0,0').join(';')}&v=1`, '65 steps, and 64 is the most'],
    ['played=2&v=1', 'runs from 0 to 1'],
    ['view=0,90,1,0,0,0&v=1', 'the view is out of range'],
    ['view=0,0,0,0,0,0&v=1', 'the view is out of range'],
    ['language=cobol&v=1', '“cobol” is no known language'],
    ['axes=__proto__&v=1', '“__proto__” is no known axes'],
    [`note=${'a'.repeat(2001)}&v=1`, 'longer than 2000'],
  ])('says what is wrong: case %#', (link, reason) => {
    expect(() => readLink(link)).toThrow(reason);
  });

  test('opens or gives a reason, whatever character is changed', () => {
    const link = 'steps=move:1,2,3;mirror:1,0,0,0;turn:0,1,0,45&played=0.5&view=30,20,2,0,1,0&axes=ros&v=1';
    const change = fc.tuple(fc.nat(link.length - 1), fc.constantFrom(...'0-e.,;:&=%x', ''));
    fc.assert(
      fc.property(change, ([at, character]) => {
        let state = blankState;
        try {
          state = readLink(link.slice(0, at) + character + link.slice(at + 1));
        } catch (error) {
          expect(error).toBeInstanceOf(RangeError);
        }
        expect(productOf(state.steps, state.played).every(Number.isFinite)).toBe(true);
      }),
      { numRuns: 500 },
    );
  });
});
