// Prices of a European call and put on a stock that pays a continuous dividend. The Jacobian holds the Greeks.

// The polynomial approximation of the normal distribution by Zelen and Severo, good to about 1e-7.
const COEFFICIENTS = [0.31938153, -0.356563782, 1.781477937, -1.821255978, 1.330274429];

function normal(x) {
  const t = 1 / (1 + 0.2316419 * Math.abs(x));
  const series = COEFFICIENTS.reduceRight((sum, coefficient) => (sum + coefficient) * t, 0);
  const tail = (Math.exp(-0.5 * x * x) / Math.sqrt(2 * Math.PI)) * series;
  return x < 0 ? tail : 1 - tail;
}

export default function blackScholes(spot, strike, rate, dividend, volatility, maturity) {
  const spread = volatility * Math.sqrt(maturity);
  const d1 = (Math.log(spot / strike) + (rate - dividend + 0.5 * volatility ** 2) * maturity) / spread;
  const stock = spot * Math.exp(-dividend * maturity);
  const bond = strike * Math.exp(-rate * maturity);
  const call = stock * normal(d1) - bond * normal(d1 - spread);
  return [call, call - stock + bond];
}
