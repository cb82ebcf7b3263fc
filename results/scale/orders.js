// Prints how many vertex orders of a random program `orderEvaluator` counts in a minute of processor time.
//   node results/scale/orders.js
import { generate, orderEvaluator } from '../../dist/src/index.js';

const ORDERS = 100_000;

for (const intermediates of [10, 30, 100]) {
  const { vertices, cost } = orderEvaluator(generate('program', { intermediates }));
  const order = [...vertices.keys()];
  const started = process.cpuUsage();
  for (let count = 0; count < ORDERS; count++) {
    const [i, j] = [count % order.length, Math.floor(Math.random() * order.length)];
    [order[i], order[j]] = [order[j], order[i]];
    cost(order);
  }
  const { user, system } = process.cpuUsage(started);
  console.log(
    `${intermediates} intermediates: ${((60 * ORDERS) / (user + system)).toFixed(1)} million orders a minute`,
  );
}
