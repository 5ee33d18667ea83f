// What every function of 'trihedron' takes, by the kinds of `kinds.ts`. After `>` stands the kind of its `out`, if it has
// one. A test holds this table complete, so a new function must enter it, and then meets every law that applies.

const copies = (kind) => ({ clone: kind, copy: `${kind} > ${kind}`, equals: `${kind} ${kind}` });
const value = (kind) => ({ ...copies(kind), load: `buffer offset > ${kind}`, store: `${kind} target offset` });
const each = (names, signature) => Object.fromEntries(names.split(' ').map((name) => [name, signature]));

const vector = (v, size) => ({
  ...value(v),
  create: Array(size).fill('number').join(' '),
  ...each('add subtract multiply divide min max', `${v} ${v} > ${v}`),
  ...each('addScalar subtractScalar multiplyScalar divideScalar', `${v} number > ${v}`),
  ...each('addScaled lerp', `${v} ${v} number > ${v}`),
  ...each('negate normalize', `${v} > ${v}`),
  ...each('dot distance distanceSquared', `${v} ${v}`),
  ...each('length lengthSquared', v),
  clamp: `${v} ${v} ${v} > ${v}`,
});

const directions = (v) => ({
  angleBetween: `${v} ${v}`,
  ...each('projectOnto reflect', `${v} ${v} > ${v}`),
  refract: `${v} ${v} number > ${v}`,
  perpendicular: `${v} > ${v}`,
});

const group = (m) => ({
  ...value(m),
  identity: `> ${m}`,
  multiply: `${m} ${m} > ${m}`,
  chain: `${m} ${m} ${m}`,
  invert: `${m} > ${m}`,
});

const square = (m, v) => ({
  ...group(m),
  ...each('add subtract', `${m} ${m} > ${m}`),
  ...each('transpose tryInvert', `${m} > ${m}`),
  ...each('fromRows fromColumns', `${m}Lines > ${m}`),
  ...each('row column', `${m} index > ${v}`),
  ...each('toRows determinant format', m),
  multiplyScalar: `${m} number > ${m}`,
  transform: `${m} ${v} > ${v}`,
});

const spatial = (m) => ({
  ...each('rotationX rotationY rotationZ', `number > ${m}`),
  scaling: `vec3 > ${m}`,
  fromAxisAngle: `vec3 number > ${m}`,
  fromQuat: `quat > ${m}`,
  orthonormalize: `${m} > ${m}`,
  mirrors: m,
});

const carries = (m, v) => each('transformPoint transformDirection', `${m} ${v} > ${v}`);

const shape = (kind) => ({
  ...value(kind),
  transform: `mat4 ${kind} > ${kind}`,
  closestPoint: `vec3 ${kind} > vec3`,
  distanceToPoint: `${kind} vec3`,
});
const meets = (kind) => ({ intersectsBox: `${kind} box3`, intersectsSphere: `${kind} sphere3` });
const solid = (kind) => ({
  ...shape(kind),
  ...meets(kind),
  empty: `> ${kind}`,
  isEmpty: kind,
  fromPoints: `points > ${kind}`,
  union: `${kind} ${kind} > ${kind}`,
  containsPoint: `${kind} vec3`,
});

export const signatures = {
  radians: 'number',
  degrees: 'number',
  vec2: { ...vector('vec2', 2), ...directions('vec2'), ...each('cross signedAngle', 'vec2 vec2') },
  vec3: { ...vector('vec3', 3), ...directions('vec3'), cross: 'vec3 vec3 > vec3', signedAngle: 'vec3 vec3 vec3' },
  vec4: { ...vector('vec4', 4), ...each('fromPoint fromDirection', 'vec3 > vec4'), toPoint: 'vec4 > vec3' },
  mat2: { ...square('mat2', 'vec2'), rotation: 'number > mat2', scaling: 'vec2 > mat2' },
  mat3: {
    ...square('mat3', 'vec3'),
    ...spatial('mat3'),
    ...each('fromMat4 normalMatrix', 'mat4 > mat3'),
    tangentFrame: 'vec3 vec4 > mat3',
    storePadded: 'mat3 target offset',
  },
  mat4: {
    ...square('mat4', 'vec4'),
    ...spatial('mat4'),
    ...each('translation shearing', 'vec3 > mat4'),
    ...each('invertAffine invertRigid', 'mat4 > mat4'),
    ...each('isAffine isRigid', 'mat4'),
    ...each('transformPoint transformDirection transformNormal', 'mat4 vec3 > vec3'),
    ...each('about translateLocal translateWorld scaleLocal scaleWorld', 'mat4 vec3 > mat4'),
    ...each('rotateLocal rotateWorld', 'mat4 quat > mat4'),
    reflection: 'plane3 > mat4',
    fromMat3: 'mat3 > mat4',
    compose: 'parts > mat4',
    decompose: 'mat4 > parts',
    interpolate: 'mat4 mat4 number > mat4',
  },
  affine2: {
    ...group('affine2'),
    ...carries('affine2', 'vec2'),
    ...each('translation scaling', 'vec2 > affine2'),
    rotation: 'number > affine2',
    tryInvert: 'affine2 > affine2',
    compose: 'parts2 > affine2',
    decompose: 'affine2 > parts2',
    toMat3: 'affine2 > mat3',
  },
  affine3: {
    ...group('affine3'),
    ...carries('affine3', 'vec3'),
    tryInvert: 'affine3 > affine3',
    fromMat4: 'mat4 > affine3',
    toMat4: 'affine3 > mat4',
  },
  matN: {
    ...copies('matN'),
    ...each('add subtract multiply solve', 'matN matN > matN'),
    ...each('transpose invert tryInvert', 'matN > matN'),
    ...each('toRows determinant format', 'matN'),
    identity: 'index > matN',
    fromRows: 'points > matN',
    multiplyScalar: 'matN number > matN',
  },
  quat: {
    ...group('quat'),
    ...each('conjugate normalize fromWxyz toWxyz', 'quat > quat'),
    ...each('dot angleBetween', 'quat quat'),
    ...each('slerp nlerp rotateTowards', 'quat quat number > quat'),
    length: 'quat',
    fromAxisAngle: 'vec3 number > quat',
    toAxisAngle: 'quat > axisAngle',
    fromEuler: 'vec3 order > quat',
    toEuler: 'quat order > vec3',
    fromRotationVector: 'vec3 > quat',
    toRotationVector: 'quat > vec3',
    fromMat3: 'mat3 > quat',
    fromTo: 'vec3 vec3 > quat',
    aim: 'vec3 view > quat',
    rotate: 'quat vec3 > vec3',
    swingTwist: 'quat vec3 > swingTwist',
  },
  dualQuat: {
    ...group('dualQuat'),
    ...carries('dualQuat', 'vec3'),
    fromRotationTranslation: 'quat vec3 > dualQuat',
    toRotation: 'dualQuat > quat',
    toTranslation: 'dualQuat > vec3',
    fromMat4: 'mat4 > dualQuat',
    toMat4: 'dualQuat > mat4',
    normalize: 'dualQuat > dualQuat',
    blend: 'threeDualQuats vec3 > dualQuat',
  },
  triangle3: {
    area: 'vec3 vec3 vec3',
    normal: 'vec3 vec3 vec3 > vec3',
    ...each('barycentric closestPoint', 'vec3 vec3 vec3 vec3 > vec3'),
  },
  polygon3: { area: 'points', normal: 'points > vec3', winding: 'points vec3' },
  plane3: {
    ...shape('plane3'),
    ...meets('plane3'),
    ...each('negate normalize', 'plane3 > plane3'),
    fromPoints: 'points > plane3',
    fromPointNormal: 'vec3 vec3 > plane3',
    signedDistance: 'plane3 vec3',
  },
  box3: {
    ...solid('box3'),
    ...each('center size', 'box3 > vec3'),
    fromSphere: 'sphere3 > box3',
    fromCapsule: 'capsule3 > box3',
    addPoint: 'box3 vec3 > box3',
    expand: 'box3 number > box3',
    intersection: 'box3 box3 > box3',
    containsBox: 'box3 box3',
    corners: 'box3',
  },
  sphere3: { ...solid('sphere3'), fromBox: 'box3 > sphere3', containsSphere: 'sphere3 sphere3' },
  capsule3: {
    ...shape('capsule3'),
    ...meets('capsule3'),
    empty: '> capsule3',
    isEmpty: 'capsule3',
    fromSphere: 'sphere3 > capsule3',
    containsPoint: 'capsule3 vec3',
    intersectsCapsule: 'capsule3 capsule3',
  },
  ray3: {
    ...shape('ray3'),
    at: 'ray3 number > vec3',
    bounce: 'ray3 number vec3 > ray3',
    intersectPlane: 'ray3 plane3',
    intersectBox: 'ray3 box3',
    intersectSphere: 'ray3 sphere3',
    intersectCapsule: 'ray3 capsule3',
    intersectTriangle: 'ray3 vec3 vec3 vec3',
  },
  frustum3: {
    ...value('frustum3'),
    ...meets('frustum3'),
    fromMat4: 'mat4 viewport > frustum3',
    containsPoint: 'frustum3 vec3',
    corners: 'frustum3 slice',
  },
  cameras: {
    ...each('perspective offCenter orthographic fromIntrinsics', 'lensOptions > mat4'),
    ...each('lookAt aim', 'view > mat4'),
    ...each('project unproject', 'vec3 mat4 viewport > vec3'),
    ...each('linearDepth depthResolution', 'number lens viewport'),
    toIntrinsics: 'lens viewport',
    pickRay: 'vec2 mat4 viewport > ray3',
    fit: 'box3 view',
    stereo: 'lensOptions',
    portal: 'mat4 mat4 mat4',
    oblique: 'lens plane3 viewport > mat4',
  },
  conventions: {
    ...each('names layouts', ''),
    between: 'convention convention',
    readMatrix: 'mat4 layout > mat4',
    writeMatrix: 'mat4 layout > mat4',
  },
};
