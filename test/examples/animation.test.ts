import { expect, test } from 'vitest';
import { runExample } from '../support/example.js';

test('hit-scan meets the nearest living player, in the pose of that moment', () => {
  // The players stand 4 apart, and their legs and heads reach 0.25 to each side.
  expect(runExample('hit-scan')).toEqual([
    "Red hits Green's LegRight at 3.75 m: 85 left",
    'Red misses',
    "Blue hits Green's Head at 3.75 m: 0 left",
    "Blue hits Red's Head at 7.75 m: 0 left",
  ]);
});

test('the turret stands square on the slope, and its barrel points at the target', () => {
  // The slope's normal is (−0.6, 0.8, 0), its tangent (0.8, 0.6, 0), and its bitangent −Z. From the mount the target
  // lies along (2, 6, −3), of length 7: that is 5.2 along the tangent, 3 along the bitangent and 3.6 along the normal.
  const inDegrees = (angle) => ((angle * 180) / Math.PI).toFixed(1);
  const muzzle = [3.4 + 4 / 7, 3.8 + 12 / 7, 1 - 6 / 7];
  expect(runExample('turret')).toEqual([
    'Stands at 4.00, 3.00, 1.00, with its mount at 3.40, 3.80, 1.00',
    `Turns ${inDegrees(Math.atan(3 / 5.2))}° and tilts ${inDegrees(Math.asin(3.6 / 7))}°`,
    `Fires from ${muzzle.map((value) => value.toFixed(2)).join(', ')}`,
  ]);
});

test("a ray meets three.js's arm, of radius 0.3, only once it has bent into the way", () => {
  expect(runExample('three-skinned-rays')).toEqual([
    'At 0 s the ray meets nothing; three.js finds nothing',
    expect.stringMatching(/^At 1 s the ray meets (face \d+ at 4\.7[0-2]\d+); three.js finds \1$/),
  ]);
});
