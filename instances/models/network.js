// A small neural network as a model of dynamics: six inputs, two hidden layers of twelve, four outputs. The weights are made up.
const weight = (layer, i, j) => 0.6 * Math.sin(1 + 17 * layer + 5 * i + 3 * j * j + i * j);

function layer(index, width, inputs) {
  return Array.from({ length: width }, (_, i) =>
    inputs.reduce((sum, x, j) => sum + weight(index, i, j) * x, weight(index, i, -1)),
  );
}

export default function network(x1, x2, x3, x4, u1, u2) {
  const first = layer(0, 12, [x1, x2, x3, x4, u1, u2]).map((x) => Math.tanh(x));
  const second = layer(1, 12, first).map((x) => Math.tanh(x));
  return layer(2, 4, second);
}
