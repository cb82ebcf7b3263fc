// One RK4 step of a satellite under oblate gravity, drag and thrust, in Earth radii and canonical time.
const STEP = 0.01;
const J2 = 1.08263e-3;
const SPIN = 0.0588;
const BALLISTIC = 3.1e-5;
const SCALE_HEIGHT = 0.35;

function rates([x, y, z, vx, vy, vz], thrust) {
  const square = x * x + y * y + z * z;
  const radius = Math.sqrt(square);
  const central = -1 / (square * radius);
  const oblate = (1.5 * J2) / square;
  const latitude = (5 * z * z) / square;
  const wind = [vx + SPIN * y, vy - SPIN * x, vz];
  const speed = Math.sqrt(wind[0] * wind[0] + wind[1] * wind[1] + wind[2] * wind[2]);
  const drag = -BALLISTIC * Math.exp((1 - radius) / SCALE_HEIGHT) * speed;
  const gravity = [x, y, z].map((p, i) => central * p * (1 + oblate * ((i === 2 ? 3 : 1) - latitude)));
  return [vx, vy, vz, ...gravity.map((g, i) => g + drag * wind[i] + thrust[i])];
}

export default function orbit(x, y, z, vx, vy, vz, ux, uy, uz) {
  const state = [1 + x, y, z, vx, vy, vz];
  const thrust = [ux, uy, uz].map((u) => 1e-3 * u);
  const ahead = (k, h) =>
    rates(
      state.map((s, i) => s + h * k[i]),
      thrust,
    );
  const k1 = rates(state, thrust);
  const k2 = ahead(k1, STEP / 2);
  const k3 = ahead(k2, STEP / 2);
  const k4 = ahead(k3, STEP);
  return state.map((s, i) => s + (STEP / 6) * (k1[i] + 2 * (k2[i] + k3[i]) + k4[i]));
}
