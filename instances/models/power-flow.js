// Active and reactive power injected at each bus of a six-bus grid, from its voltage magnitudes and angles (per unit).
// A line is [from, to, resistance, reactance, charging].
const LINES = [
  [0, 1, 0.11, 0.21, 0.041],
  [0, 3, 0.052, 0.19, 0.038],
  [0, 4, 0.083, 0.31, 0.057],
  [1, 2, 0.047, 0.26, 0.062],
  [1, 3, 0.055, 0.12, 0.021],
  [1, 5, 0.071, 0.22, 0.049],
  [2, 4, 0.125, 0.27, 0.051],
  [2, 5, 0.023, 0.11, 0.019],
  [3, 4, 0.19, 0.41, 0.083],
  [4, 5, 0.105, 0.29, 0.058],
];

export default function powerFlow(v1, v2, v3, v4, v5, v6, a1, a2, a3, a4, a5, a6) {
  const voltage = [v1, v2, v3, v4, v5, v6];
  const angle = [a1, a2, a3, a4, a5, a6];
  const active = [0, 0, 0, 0, 0, 0];
  const reactive = [0, 0, 0, 0, 0, 0];
  for (const [i, j, r, x, charging] of LINES) {
    const [g, b] = [r / (r * r + x * x), -x / (r * r + x * x)];
    const product = voltage[i] * voltage[j];
    const cos = product * Math.cos(angle[i] - angle[j]);
    const sin = product * Math.sin(angle[i] - angle[j]);
    for (const [bus, side] of [
      [i, 1],
      [j, -1],
    ]) {
      const square = voltage[bus] * voltage[bus];
      active[bus] += g * square - g * cos - b * side * sin;
      reactive[bus] += -(b + charging / 2) * square + b * cos - g * side * sin;
    }
  }
  return [...active, ...reactive];
}
