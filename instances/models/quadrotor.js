// One RK4 step of a quadrotor with rotor drag: position, attitude quaternion, world velocity and body rates.
const STEP = 0.02;
const GRAVITY = 9.80665;
const MASS = 0.752;
const INERTIA = [0.00253, 0.00214, 0.00431];
const DRAG = [0.262, 0.283, 0]; // Force per velocity along the body's axes.
const ARM = [0.0753, 0.0986]; // The rotors sit at (±x, ±y).
const TORQUE_PER_THRUST = 0.0157;
const HOVER_THRUST = (MASS * GRAVITY) / 4;

const dot = (a, b) => a.reduce((sum, x, i) => sum + x * b[i], 0);
const cross = (a, b) => [a[1] * b[2] - a[2] * b[1], a[2] * b[0] - a[0] * b[2], a[0] * b[1] - a[1] * b[0]];

function normalize(q) {
  const inverse = 1 / Math.sqrt(dot(q, q));
  return q.map((x) => inverse * x);
}

function rotationMatrix([w, x, y, z]) {
  return [
    [1 - 2 * (y * y + z * z), 2 * (x * y - w * z), 2 * (x * z + w * y)],
    [2 * (x * y + w * z), 1 - 2 * (x * x + z * z), 2 * (y * z - w * x)],
    [2 * (x * z - w * y), 2 * (y * z + w * x), 1 - 2 * (x * x + y * y)],
  ];
}

function rates(state, thrust, torque) {
  const [w, x, y, z] = state.slice(3, 7);
  const velocity = state.slice(7, 10);
  const omega = state.slice(10, 13);
  const R = rotationMatrix([w, x, y, z]);
  const force = [0, 0, thrust].map((f, j) => f - DRAG[j] * dot([R[0][j], R[1][j], R[2][j]], velocity));
  const acceleration = [0, 0, -GRAVITY].map((g, i) => g + dot(R[i], force) / MASS);
  const [p, q, r] = omega.map((rate) => 0.5 * rate);
  const turning = [-x * p - y * q - z * r, w * p + y * r - z * q, w * q + z * p - x * r, w * r + x * q - y * p];
  const gyroscopic = cross(
    omega,
    omega.map((rate, i) => INERTIA[i] * rate),
  );
  return [...velocity, ...turning, ...acceleration, ...torque.map((t, i) => (t - gyroscopic[i]) / INERTIA[i])];
}

function rk4(f, x, h) {
  const k1 = f(x);
  const k2 = f(x.map((v, i) => v + (h / 2) * k1[i]));
  const k3 = f(x.map((v, i) => v + (h / 2) * k2[i]));
  const k4 = f(x.map((v, i) => v + h * k3[i]));
  return x.map((v, i) => v + (h / 6) * (k1[i] + 2 * (k2[i] + k3[i]) + k4[i]));
}

export default function quadrotor(px, py, pz, qw, qx, qy, qz, vx, vy, vz, wx, wy, wz, u1, u2, u3, u4) {
  const [f1, f2, f3, f4] = [u1, u2, u3, u4].map((u) => HOVER_THRUST * u);
  const thrust = f1 + f2 + f3 + f4;
  const torque = [ARM[1] * (f1 + f2 - f3 - f4), ARM[0] * (f2 + f3 - f1 - f4), TORQUE_PER_THRUST * (f1 - f2 + f3 - f4)];
  const state = [px, py, pz, ...normalize([qw, qx, qy, qz]), vx, vy, vz, wx, wy, wz];
  return rk4((x) => rates(x, thrust, torque), state, STEP);
}
