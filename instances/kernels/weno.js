// The fifth-order WENO reconstruction of Jiang and Shu: the value at a cell's right face from five cell averages.
const IDEAL = [0.1, 0.6, 0.3];
const EPSILON = 1e-6;

export default function weno([a, b, c, d, e]) {
  const candidates = [(2 * a - 7 * b + 11 * c) / 6, (-b + 5 * c + 2 * d) / 6, (2 * c + 5 * d - e) / 6];
  const roughness = [
    (13 / 12) * (a - 2 * b + c) ** 2 + 0.25 * (a - 4 * b + 3 * c) ** 2,
    (13 / 12) * (b - 2 * c + d) ** 2 + 0.25 * (b - d) ** 2,
    (13 / 12) * (c - 2 * d + e) ** 2 + 0.25 * (3 * c - 4 * d + e) ** 2,
  ];
  let sum = 0;
  let total = 0;
  for (let i = 0; i < 3; i++) {
    const weight = IDEAL[i] / (EPSILON + roughness[i]) ** 2;
    sum += weight * candidates[i];
    total += weight;
  }
  return [sum / total];
}
