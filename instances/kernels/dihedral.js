// Forces of a cosine torsion potential on a chain of four atoms. The Jacobian is the Hessian of the energy, negated.
const STIFFNESS = [1.4, -0.27, 3.1];

const minus = (a, b) => [a[0] - b[0], a[1] - b[1], a[2] - b[2]];
const dot = (a, b) => a[0] * b[0] + a[1] * b[1] + a[2] * b[2];
const cross = (a, b) => [a[1] * b[2] - a[2] * b[1], a[2] * b[0] - a[0] * b[2], a[0] * b[1] - a[1] * b[0]];

export default function dihedral(p1, p2, p3, p4) {
  const [b1, b2, b3] = [minus(p2, p1), minus(p3, p2), minus(p4, p3)];
  const m = cross(b1, b2);
  const n = cross(b2, b3);
  const squared = dot(b2, b2);
  const length = Math.sqrt(squared);
  const angle = Math.atan2(length * dot(b1, n), dot(m, n));
  const torque = STIFFNESS.reduce((sum, k, i) => sum + k * (i + 1) * Math.sin((i + 1) * angle), 0);

  const first = m.map((x) => x * ((-torque * length) / dot(m, m)));
  const last = n.map((x) => x * ((torque * length) / dot(n, n)));
  const shared = first.map((x, i) => (dot(b1, b2) / squared) * x - (dot(b3, b2) / squared) * last[i]);
  return [...first, ...shared.map((x, i) => -first[i] - x), ...minus(shared, last), ...last];
}
