// Rates of change in an adiabatic hydrogen-oxygen mixture: mass action with Arrhenius rates. The constants are round
// figures in scaled units, not a fitted mechanism.
const SPECIES = ['H2', 'O2', 'H2O', 'H', 'O', 'OH', 'HO2'];
const ENTHALPY = { H2: 0, O2: 0, H2O: -2.42, H: 2.18, O: 2.49, OH: 0.39, HO2: 0.12 };
const CAPACITY = { H2: 0.3, O2: 0.35, H2O: 0.41, H: 0.21, O: 0.21, OH: 0.31, HO2: 0.48 };
const REACTIONS = [
  { from: ['H', 'O2'], to: ['O', 'OH'], factor: 35, exponent: -0.4, barrier: 8.4 },
  { from: ['O', 'H2'], to: ['H', 'OH'], factor: 5.1, exponent: 2.7, barrier: 3.2 },
  { from: ['OH', 'H2'], to: ['H', 'H2O'], factor: 7.3, exponent: 1.5, barrier: 1.7 },
  { from: ['O', 'H2O'], to: ['OH', 'OH'], factor: 3.4, exponent: 2.1, barrier: 6.7 },
  { from: ['H', 'O2'], to: ['HO2'], factor: 0.9, exponent: -1.4, barrier: 0, thirdBody: true },
  { from: ['H', 'OH'], to: ['H2O'], factor: 3.8, exponent: -2, barrier: 0, thirdBody: true },
  { from: ['HO2', 'H'], to: ['OH', 'OH'], factor: 71, exponent: 0, barrier: 0.15 },
  { from: ['HO2', 'OH'], to: ['H2O', 'O2'], factor: 29, exponent: 0, barrier: -0.25 },
];

export default function hydrogen(temperature, concentrations) {
  const amount = {};
  const change = {};
  SPECIES.forEach((name, i) => {
    amount[name] = concentrations[i];
    change[name] = 0;
  });
  const total = (term) => SPECIES.reduce((sum, name) => sum + term(name), 0);
  for (const { from, to, factor, exponent, barrier, thirdBody = false } of REACTIONS) {
    let rate = factor * Math.exp(exponent * Math.log(temperature) - barrier / temperature);
    for (const name of from) rate *= amount[name];
    if (thirdBody) rate *= total((name) => amount[name]);
    for (const name of from) change[name] -= rate;
    for (const name of to) change[name] += rate;
  }
  const heating = -total((name) => ENTHALPY[name] * change[name]) / total((name) => CAPACITY[name] * amount[name]);
  return [heating, ...Object.values(change)];
}
