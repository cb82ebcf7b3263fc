// Partial pressures over a liquid of five components, by the NRTL model and Antoine's equation. The data are made up.
const COUNT = 5;
const ANTOINE = [
  [11.68, 3816, -46.1],
  [12.29, 3804, -41.7],
  [10.03, 2940, -35.9],
  [9.28, 2789, -52.4],
  [11.97, 3627, -34.3],
];
const indexes = Array.from({ length: COUNT }, (_, i) => i);
const sum = (term) => indexes.reduce((total, i) => total + term(i), 0);
const energy = (i, j) => (i === j ? 0 : 310 * Math.sin(3 * i + 7 * j) + 140);

export default function mixture(n1, n2, n3, n4, n5, t) {
  const amounts = [n1, n2, n3, n4, n5];
  const total = sum((i) => amounts[i]);
  const x = amounts.map((n) => n / total);
  const T = 320 + 40 * t;
  const tau = indexes.map((i) => indexes.map((j) => energy(i, j) / T));
  const G = tau.map((row) => row.map((value) => Math.exp(-0.3 * value)));
  const local = indexes.map((j) => sum((k) => x[k] * G[k][j]));
  const mean = indexes.map((j) => sum((k) => x[k] * tau[k][j] * G[k][j]) / local[j]);
  return ANTOINE.map(([a, b, c], i) => {
    const logActivity = mean[i] + sum((j) => ((x[j] * G[i][j]) / local[j]) * (tau[i][j] - mean[j]));
    return x[i] * Math.exp(logActivity + a - b / (T + c));
  });
}
