// Compressible neo-Hookean energy of one tetrahedron whose vertices are the arguments plus fixed rest offsets (mm, N).
const YOUNG = 2.35;
const POISSON = 0.43;
const MU = YOUNG / (2 * (1 + POISSON));
const LAMBDA = (YOUNG * POISSON) / ((1 + POISSON) * (1 - 2 * POISSON));
const REST = [
  [0.31, -0.42, 0.17],
  [8.73, 0.64, -0.55],
  [1.96, 7.81, 0.92],
  [2.27, 1.58, 8.36],
];

const subtract = (a, b) => a.map((x, i) => x - b[i]);
const dot = (a, b) => a[0] * b[0] + a[1] * b[1] + a[2] * b[2];
const cross = (a, b) => [a[1] * b[2] - a[2] * b[1], a[2] * b[0] - a[0] * b[2], a[0] * b[1] - a[1] * b[0]];
const determinant = ([a, b, c]) => dot(a, cross(b, c));
const edges = (vertices) => [1, 2, 3].map((k) => subtract(vertices[k], vertices[0]));

export default function tetrahedron(x0, y0, z0, x1, y1, z1, x2, y2, z2, x3, y3, z3) {
  const [a, b, c] = edges(REST);
  const restDeterminant = determinant([a, b, c]);
  // The columns of the inverse of the matrix whose columns are the rest edges.
  const inverse = [0, 1, 2].map((j) => [cross(b, c), cross(c, a), cross(a, b)].map((row) => row[j] / restDeterminant));

  const shifts = [
    [x0, y0, z0],
    [x1, y1, z1],
    [x2, y2, z2],
    [x3, y3, z3],
  ];
  const [u, v, w] = edges(shifts.map((shift, k) => shift.map((x, i) => REST[k][i] + x)));
  const F = [0, 1, 2].map((i) => inverse.map((column) => dot([u[i], v[i], w[i]], column)));
  const invariant = dot(F[0], F[0]) + dot(F[1], F[1]) + dot(F[2], F[2]);
  const logJ = Math.log(determinant(F));
  return [(restDeterminant / 6) * ((MU / 2) * (invariant - 3) - MU * logJ + (LAMBDA / 2) * logJ * logJ)];
}
