// Rigid-body dynamics of a quadrotor: rates of velocity, attitude quaternion and body rotation, from the rotor speeds.
type Vector = readonly [number, number, number];
type Four = readonly [number, number, number, number];

const MASS = 0.85;
const ARM = 0.17;
const LIFT = 1.3;
const TORQUE = 0.022;
const DRAG = 0.11;
const GRAVITY = [0, 0, -9.81];
const INERTIA = [0.0052, 0.0058, 0.0094];

const cross = (a: readonly number[], b: readonly number[]) => [
  a[1] * b[2] - a[2] * b[1],
  a[2] * b[0] - a[0] * b[2],
  a[0] * b[1] - a[1] * b[0],
];

export default function quadrotor(velocity: Vector, [w, x, y, z]: Four, spin: Vector, rotors: Four): number[] {
  const [f1, f2, f3, f4] = rotors.map((speed) => LIFT * speed ** 2);
  const thrust = f1 + f2 + f3 + f4;
  const up = [2 * (x * z + w * y), 2 * (y * z - w * x), 1 - 2 * (x * x + y * y)];
  const speed = Math.sqrt(velocity.reduce((sum, v) => sum + v * v, 0));
  const acceleration = up.map((u, i) => (thrust * u - DRAG * speed * velocity[i]) / MASS + GRAVITY[i]);

  const [p, q, r] = spin;
  const turning = [-x * p - y * q - z * r, w * p + y * r - z * q, w * q + z * p - x * r, w * r + x * q - y * p];
  const moments = [ARM * (f2 - f4), ARM * (f3 - f1), TORQUE * (f1 - f2 + f3 - f4)];
  const momentum = spin.map((rate, i) => INERTIA[i] * rate);
  const gyroscopic = cross(spin, momentum);
  return [
    ...acceleration,
    ...turning.map((rate) => rate / 2),
    ...moments.map((m, i) => (m - gyroscopic[i]) / INERTIA[i]),
  ];
}
