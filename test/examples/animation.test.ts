import { expect, test } from 'vitest';
import { runExample } from '../support/example.js';

test('hit-scan slides a player along a wall, and judges a rewound shot, a sword and a grenade', () => {
  expect(runExample('hit-scan')).toEqual([
    // A body of radius 0.5 meets the wall at z = −2 after 0.75 s, and keeps its speed along x.
    'Red has slid to 2.00, 0.00, -1.50',
    // Green's head is 0.5 wide, and has gone 0.6 in that time.
    "Red's shot at 1 s misses",
    "Red's shot at 0.8 s hits Green's Head: 40 left",
    // The blade comes from −x, the side of the right arm, at a height of 1.
    "Green's sword hits Gold's ArmRight: 90 left",
    // A shoulder of Green's and one of Blue's are each 1.03 from the grenade, and Gold's nearest is 1.72.
    "The grenade hits Green's ArmLeft: 30 left",
    'The screen shields Blue',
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
