// One midpoint step of a car with four tyres after Pacejka: position, heading, body velocities and yaw rate (SI units).
const STEP = 0.02;
const MASS = 1480;
const INERTIA = 2350;
const DRAG = 0.41;
// Each wheel's position, whether it steers, and its peak force.
const WHEELS = [
  [1.18, 0.78, true, 3900],
  [1.18, -0.78, true, 3900],
  [-1.52, 0.77, false, 3300],
  [-1.52, -0.77, false, 3300],
];
const [STIFFNESS, SHAPE, CURVATURE] = [9.7, 1.55, 0.82];

function lateralForce(slip, peak) {
  const x = STIFFNESS * slip;
  return peak * Math.sin(SHAPE * Math.atan(x - CURVATURE * (x - Math.atan(x))));
}

function rates([, , heading, u, v, yaw], steering, drive) {
  let [fx, fy, moment] = [-DRAG * u * u, 0, 0];
  for (const [x, y, steers, peak] of WHEELS) {
    const angle = steers ? steering : 0;
    const side = lateralForce(angle - Math.atan2(v + x * yaw, u - y * yaw), peak);
    const along = steers ? 0 : 2000 * drive;
    const wx = along * Math.cos(angle) - side * Math.sin(angle);
    const wy = along * Math.sin(angle) + side * Math.cos(angle);
    fx += wx;
    fy += wy;
    moment += x * wy - y * wx;
  }
  const [cos, sin] = [Math.cos(heading), Math.sin(heading)];
  return [u * cos - v * sin, u * sin + v * cos, yaw, fx / MASS + v * yaw, fy / MASS - u * yaw, moment / INERTIA];
}

export default function vehicle(x, y, heading, speed, drift, yaw, steering, drive) {
  const state = [x, y, heading, 15 + speed, drift, yaw];
  const middle = rates(state, steering, drive).map((rate, i) => state[i] + (STEP / 2) * rate);
  return rates(middle, steering, drive).map((rate, i) => state[i] + STEP * rate);
}
