// Tool position and approach direction of a six-joint arm whose joints turn about z, y, y, x, y, x.
const AXES = [2, 1, 1, 0, 1, 0];
const LINKS = [
  [0.15, 0, 0.45],
  [0, 0, 0.6],
  [0.2, 0, 0.12],
  [0.44, 0, 0],
  [0.1, 0, 0],
  [0.05, 0.02, 0.08],
];

function turn(axis, cos, sin, p) {
  const i = (axis + 1) % 3;
  const j = (axis + 2) % 3;
  const q = [p[0], p[1], p[2]];
  q[i] = cos * p[i] - sin * p[j];
  q[j] = sin * p[i] + cos * p[j];
  return q;
}

export default function arm(q1, q2, q3, q4, q5, q6) {
  const angles = [q1, q2, q3, q4, q5, q6];
  let position = [0, 0, 0];
  let direction = [0, 0, 1];
  for (let k = 5; k >= 0; k--) {
    const cos = Math.cos(angles[k]);
    const sin = Math.sin(angles[k]);
    const link = LINKS[k];
    position = turn(AXES[k], cos, sin, [position[0] + link[0], position[1] + link[1], position[2] + link[2]]);
    direction = turn(AXES[k], cos, sin, direction);
  }
  return [...position, ...direction];
}
