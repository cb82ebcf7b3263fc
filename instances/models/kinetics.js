// Molar production rates of nine species in a 20-reaction reversible hydrogen-air mechanism (mol, cm, s, cal, K).
const [H2, O2, H2O, H, O, OH, HO2, H2O2] = [0, 1, 2, 3, 4, 5, 6, 7]; // The ninth, N2, is only a third body.
const R = 1.987204;
const R_ATM = 82.05737;
const TYPICAL = [1.3e-6, 8.7e-7, 9.4e-7, 6.1e-8, 1.7e-8, 2.9e-8, 4.3e-10, 7.6e-11, 5.2e-6];
// NASA form, for each reacting species: five coefficients of cp / R, then the constants of enthalpy and entropy.
const THERMO = [
  [3.34, -4.94e-5, 4.99e-7, -1.8e-10, 2.0e-14, -950, -3.21],
  [3.28, 1.48e-3, -7.58e-7, 2.09e-10, -2.17e-14, -1088, 5.45],
  [3.03, 2.18e-3, -1.64e-7, -9.7e-11, 1.68e-14, -30004, 4.97],
  [2.5, 0, 0, 0, 0, 25474, -0.447],
  [2.57, -8.6e-5, 4.19e-8, -1.0e-11, 1.23e-15, 29218, 4.78],
  [3.09, 5.48e-4, 1.27e-7, -8.79e-11, 1.17e-14, 3859, 4.48],
  [4.02, 2.24e-3, -6.34e-7, 1.14e-10, -1.08e-14, 112, 3.79],
  [4.17, 4.91e-3, -1.9e-6, 3.71e-10, -2.88e-14, -17862, 2.92],
];
// Reactants, products and [A, b, E] of k = A T^b exp(-E / RT); then the efficiencies of H2, O2 and H2O as third bodies;
// then, for a fall-off reaction, the low-pressure [A, b, E] and Troe's [a, T3, T1, T2].
const REACTIONS = [
  [
    [H, O2],
    [O, OH],
    [3.55e15, -0.406, 16599],
  ],
  [
    [O, H2],
    [H, OH],
    [5.08e4, 2.67, 6290],
  ],
  [
    [H2, OH],
    [H2O, H],
    [2.16e8, 1.51, 3430],
  ],
  [
    [O, H2O],
    [OH, OH],
    [2.97e6, 2.02, 13400],
  ],
  [[H2], [H, H], [4.58e19, -1.4, 104380], [2.5, 1, 12]],
  [[O, O], [O2], [6.16e15, -0.5, 0], [2.4, 1, 15.4]],
  [[O, H], [OH], [4.71e18, -1, 0], [2, 1, 6]],
  [[H, OH], [H2O], [2.2e22, -2, 0], [0.73, 1, 3.65]],
  [[H, O2], [HO2], [1.48e12, 0.6, 0], [2, 0.78, 11], [6.37e20, -1.72, 525], [0.64, 112, 4870, 6310]],
  [
    [HO2, H],
    [H2, O2],
    [1.66e13, 0, 823],
  ],
  [
    [HO2, H],
    [OH, OH],
    [7.08e13, 0, 295],
  ],
  [
    [HO2, H],
    [H2O, O],
    [3.97e12, 0, 671],
  ],
  [
    [HO2, O],
    [O2, OH],
    [3.25e13, 0, 0],
  ],
  [
    [HO2, OH],
    [H2O, O2],
    [2.89e13, 0, -497],
  ],
  [
    [HO2, HO2],
    [H2O2, O2],
    [4.2e14, 0, 11982],
  ],
  [[H2O2], [OH, OH], [2.95e14, 0, 48430], [3.7, 1.2, 7.5], [1.2e17, 0, 45500], [0.735, 94, 1756, 5182]],
  [
    [H2O2, H],
    [H2O, OH],
    [2.41e13, 0, 3970],
  ],
  [
    [H2O2, H],
    [HO2, H2],
    [4.82e13, 0, 7950],
  ],
  [
    [H2O2, O],
    [OH, HO2],
    [9.55e6, 2, 3970],
  ],
  [
    [H2O2, OH],
    [HO2, H2O],
    [5.8e14, 0, 9557],
  ],
];

const sum = (species, values) => species.reduce((total, s) => total + values[s], 0);
const product = (species, values) => species.reduce((total, s) => total * values[s], 1);

// The share of the high-pressure rate that is reached at a reduced pressure.
function falloff(reduced, [a, T3, T1, T2], T) {
  const logCentre = Math.log((1 - a) * Math.exp(-T / T3) + a * Math.exp(-T / T1) + Math.exp(-T2 / T)) / Math.LN10;
  const shifted = Math.log(reduced) / Math.LN10 - 0.4 - 0.67 * logCentre;
  const ratio = shifted / (0.75 - 1.27 * logCentre - 0.14 * shifted);
  return (reduced / (1 + reduced)) * Math.exp((Math.LN10 * logCentre) / (1 + ratio * ratio));
}

export default function kinetics(h2, o2, h2o, h, o, oh, ho2, h2o2, n2, t) {
  const c = [h2, o2, h2o, h, o, oh, ho2, h2o2, n2].map((x, s) => TYPICAL[s] * x);
  const mixture = c.reduce((total, x) => total + x, 0);
  const T = 1450 * t;
  const logT = Math.log(T);
  const arrhenius = ([A, b, E]) => A * Math.exp(b * logT - E / R / T);
  // Gibbs energies over RT, at one atmosphere.
  const gibbs = THERMO.map(
    (a) => a[0] * (1 - logT) - T * (a[1] / 2 + T * (a[2] / 6 + T * (a[3] / 12 + T * (a[4] / 20)))) + a[5] / T - a[6],
  );

  const production = [0, 0, 0, 0, 0, 0, 0, 0, 0];
  for (const [reactants, products, coefficients, efficiencies, low, troe] of REACTIONS) {
    let forward = arrhenius(coefficients);
    if (efficiencies) {
      const thirdBody = efficiencies.reduce((total, e, s) => total + (e - 1) * c[s], mixture);
      forward *= low ? falloff((arrhenius(low) * thirdBody) / forward, troe, T) : thirdBody;
    }
    const units = (R_ATM * T) ** (reactants.length - products.length);
    const reverse = forward / (units * Math.exp(sum(reactants, gibbs) - sum(products, gibbs)));
    const rate = forward * product(reactants, c) - reverse * product(products, c);
    for (const s of reactants) production[s] -= rate;
    for (const s of products) production[s] += rate;
  }
  return production;
}
