// Joint torques of a six-joint serial arm from its angles, rates and accelerations, by recursive Newton-Euler.
const GRAVITY = 9.80665;
// Modified Denavit-Hartenberg frames: twist is [cos, sin] about x and origin is in the parent's frame. The inertia is
// [xx, yy, zz, xy, xz, yz] about the centre of mass; rotor is the motor's reflected inertia. SI units.
const LINKS = [
  {
    twist: [1, 0],
    origin: [0, 0, 0],
    mass: 12.96,
    centre: [0.043, 0.031, -0.094],
    inertia: [0.412, 0.398, 0.197, -0.014, 0.036, 0.021],
    rotor: 1.14,
    viscous: 5.83,
  },
  {
    twist: [0, -1],
    origin: [0.152, 0, 0],
    mass: 17.43,
    centre: [0.268, 0.006, 0.116],
    inertia: [0.131, 0.524, 0.539, 0.0087, -0.047, 0.0032],
    rotor: 2.37,
    viscous: 9.46,
  },
  {
    twist: [1, 0],
    origin: [0.614, 0, 0.037],
    mass: 6.81,
    centre: [0.047, 0.071, 0.014],
    inertia: [0.066, 0.0225, 0.073, -0.0118, 0.0019, -0.0041],
    rotor: 0.583,
    viscous: 3.92,
  },
  {
    twist: [0, -1],
    origin: [0.118, 0.563, 0],
    mass: 3.27,
    centre: [0.004, -0.017, -0.187],
    inertia: [0.058, 0.056, 0.0063, 0.00021, 0.00074, -0.0027],
    rotor: 0.191,
    viscous: 0.412,
  },
  {
    twist: [0, 1],
    origin: [0, 0, 0],
    mass: 0.94,
    centre: [0, 0.023, 0.008],
    inertia: [0.0021, 0.0013, 0.0019, 0, 0, -0.00017],
    rotor: 0.171,
    viscous: 0.428,
  },
  {
    twist: [0, -1],
    origin: [0, 0.087, 0],
    mass: 1.38,
    centre: [0.012, -0.007, 0.054],
    inertia: [0.0034, 0.0037, 0.0016, 0.00013, -0.00046, 0.00028],
    rotor: 0.094,
    viscous: 0.216,
  },
];

const add = (a, b) => a.map((x, i) => x + b[i]);
const scale = (s, a) => a.map((x) => s * x);
const dot = (a, b) => a[0] * b[0] + a[1] * b[1] + a[2] * b[2];
const times = ([xx, yy, zz, xy, xz, yz], a) => [dot([xx, xy, xz], a), dot([xy, yy, yz], a), dot([xz, yz, zz], a)];
const cross = (a, b) => [a[1] * b[2] - a[2] * b[1], a[2] * b[0] - a[0] * b[2], a[0] * b[1] - a[1] * b[0]];
const aboutX = (cos, sin, v) => [v[0], cos * v[1] - sin * v[2], sin * v[1] + cos * v[2]];
const aboutZ = (cos, sin, v) => [cos * v[0] - sin * v[1], sin * v[0] + cos * v[1], v[2]];

// The acceleration of the point r of a body whose origin accelerates at a.
const accelerationAt = (r, a, omega, alpha) => add(a, add(cross(alpha, r), cross(omega, cross(omega, r))));

export default function rnea(q1, q2, q3, q4, q5, q6, qd1, qd2, qd3, qd4, qd5, qd6, qdd1, qdd2, qdd3, qdd4, qdd5, qdd6) {
  const qd = [qd1, qd2, qd3, qd4, qd5, qd6];
  const qdd = [qdd1, qdd2, qdd3, qdd4, qdd5, qdd6];
  const cos = [q1, q2, q3, q4, q5, q6].map((q) => Math.cos(q));
  const sin = [q1, q2, q3, q4, q5, q6].map((q) => Math.sin(q));
  const toChild = (k, v) => aboutZ(cos[k], -sin[k], aboutX(LINKS[k].twist[0], -LINKS[k].twist[1], v));
  const toParent = (k, v) => aboutX(LINKS[k].twist[0], LINKS[k].twist[1], aboutZ(cos[k], sin[k], v));

  const forces = [];
  const moments = [];
  let omega = [0, 0, 0];
  let alpha = [0, 0, 0];
  let acceleration = [0, 0, GRAVITY];
  for (let k = 0; k < 6; k++) {
    const { origin, mass, centre, inertia } = LINKS[k];
    acceleration = toChild(k, accelerationAt(origin, acceleration, omega, alpha));
    const carried = toChild(k, omega);
    omega = add(carried, [0, 0, qd[k]]);
    alpha = add(add(toChild(k, alpha), cross(carried, [0, 0, qd[k]])), [0, 0, qdd[k]]);
    forces.push(scale(mass, accelerationAt(centre, acceleration, omega, alpha)));
    moments.push(add(times(inertia, alpha), cross(omega, times(inertia, omega))));
  }

  const torques = [0, 0, 0, 0, 0, 0];
  let force = [0, 0, 0];
  let moment = [0, 0, 0];
  for (let k = 5; k >= 0; k--) {
    moment = add(add(moment, moments[k]), cross(LINKS[k].centre, forces[k]));
    torques[k] = moment[2] + LINKS[k].rotor * qdd[k] + LINKS[k].viscous * qd[k];
    force = toParent(k, add(force, forces[k]));
    moment = add(toParent(k, moment), cross(LINKS[k].origin, force));
  }
  return torques;
}
