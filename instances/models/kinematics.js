// Position and row-major rotation matrix of the tool of a seven-joint arm, from its Denavit-Hartenberg table.
// Modified convention: twist is [cos, sin] about x, a is along x and d along the joint's axis, in metres.
const JOINTS = [
  { twist: [1, 0], a: 0, d: 0.337 },
  { twist: [0, -1], a: 0, d: 0 },
  { twist: [0, 1], a: 0, d: 0.319 },
  { twist: [0, 1], a: 0.0815, d: 0 },
  { twist: [0, -1], a: -0.0815, d: 0.386 },
  { twist: [0, 1], a: 0, d: 0 },
  { twist: [0, 1], a: 0.0875, d: 0.108 },
];
const TOOL = [0.0124, 0, 0.1035];

const dot = (a, b) => a[0] * b[0] + a[1] * b[1] + a[2] * b[2];
const multiply = (A, B) => A.map((row) => [0, 1, 2].map((j) => dot(row, [B[0][j], B[1][j], B[2][j]])));
const advance = (position, rotation, offset) => position.map((p, i) => p + dot(rotation[i], offset));
const aboutX = (cos, sin) => [
  [1, 0, 0],
  [0, cos, -sin],
  [0, sin, cos],
];
const aboutZ = (cos, sin) => [
  [cos, -sin, 0],
  [sin, cos, 0],
  [0, 0, 1],
];

export default function kinematics(q1, q2, q3, q4, q5, q6, q7) {
  const angles = [q1, q2, q3, q4, q5, q6, q7];
  let position = [0, 0, 0];
  let rotation = [
    [1, 0, 0],
    [0, 1, 0],
    [0, 0, 1],
  ];
  for (let k = 0; k < 7; k++) {
    const { twist, a, d } = JOINTS[k];
    rotation = multiply(rotation, aboutX(twist[0], twist[1]));
    position = advance(position, rotation, [a, 0, d]);
    rotation = multiply(rotation, aboutZ(Math.cos(angles[k]), Math.sin(angles[k])));
  }
  return [...advance(position, rotation, TOOL), ...rotation[0], ...rotation[1], ...rotation[2]];
}
