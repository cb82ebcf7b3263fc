// First Piola-Kirchhoff stress of a compressible neo-Hookean solid, from the deformation gradient.
const MU = 0.8;
const LAMBDA = 1.7;

export default function neoHookean(f11, f12, f13, f21, f22, f23, f31, f32, f33) {
  const F = [
    [f11, f12, f13],
    [f21, f22, f23],
    [f31, f32, f33],
  ];
  const cofactor = (i, j) =>
    F[(i + 1) % 3][(j + 1) % 3] * F[(i + 2) % 3][(j + 2) % 3] -
    F[(i + 1) % 3][(j + 2) % 3] * F[(i + 2) % 3][(j + 1) % 3];
  const volume = f11 * cofactor(0, 0) + f12 * cofactor(0, 1) + f13 * cofactor(0, 2);
  const pressure = (LAMBDA * Math.log(Math.abs(volume)) - MU) / volume;
  const stress = [];
  for (let i = 0; i < 3; i++) for (let j = 0; j < 3; j++) stress.push(MU * F[i][j] + pressure * cofactor(i, j));
  return stress;
}
