// One classical Runge-Kutta step of a pendulum on a cart, as a model-predictive controller linearizes it.
const CART = 1.2;
const POLE = 0.3;
const LENGTH = 0.7;
const GRAVITY = 9.81;
const STEP = 0.05;

function rates([, angle, velocity, spin], force) {
  const sin = Math.sin(angle);
  const cos = Math.cos(angle);
  const acceleration = (force + POLE * sin * (LENGTH * spin * spin - GRAVITY * cos)) / (CART + POLE * sin * sin);
  return [velocity, spin, acceleration, (GRAVITY * sin - acceleration * cos) / LENGTH];
}

export default function cartPole(position, angle, velocity, spin, force) {
  const state = [position, angle, velocity, spin];
  const ahead = (slope, time) => state.map((x, i) => x + time * slope[i]);
  const k1 = rates(state, force);
  const k2 = rates(ahead(k1, STEP / 2), force);
  const k3 = rates(ahead(k2, STEP / 2), force);
  const k4 = rates(ahead(k3, STEP), force);
  return state.map((x, i) => x + (STEP / 6) * (k1[i] + 2 * (k2[i] + k3[i]) + k4[i]));
}
