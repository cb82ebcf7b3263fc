// Hagan's expansion of the implied volatility in the SABR model, away from the money.
const { log, sqrt } = Math;

export default function sabr(forward, strike, maturity, alpha, beta, rho, nu) {
  const rest = 1 - beta;
  const moneyness = log(forward / strike);
  const mean = (forward * strike) ** (rest / 2);
  const z = (nu / alpha) * mean * moneyness;
  const x = log((sqrt(1 - 2 * rho * z + z * z) + z - rho) / (1 - rho));
  const skew = (rest * moneyness) ** 2;
  const level = alpha / mean;
  const drift = (rest * level) ** 2 / 24 + (rho * beta * nu * level) / 4 + ((2 - 3 * rho * rho) * nu * nu) / 24;
  return [(level / (1 + skew / 24 + (skew * skew) / 1920)) * (z / x) * (1 + drift * maturity)];
}
