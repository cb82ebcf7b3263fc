// Graphs whose entries are given products, sums or bilinear forms.

const distinct = (items) => [...new Set(items)];

/** One path for each list of labels. */
export const products = (lists) => ({
  edges: lists.flatMap((labels, i) => [...labels].map((label, j) => [`v${i}.${j}`, `v${i}.${j + 1}`, `a${label}`])),
});

/** One output for each set of labels. */
export const sums = (sets) => ({
  edges: [
    ...distinct(sets.flatMap((set) => [...set])).map((label) => ['x', `v${label}`, `a${label}`]),
    ...sets.flatMap((set, i) => [...set].map((label) => [`v${label}`, `y${i}`, 1])),
  ],
});

/** The form whose rows, parted by spaces, list their columns. */
export function bilinear(matrix) {
  const rows = matrix.split(' ');
  return {
    edges: [
      ...rows.map((_, i) => ['x', `r${i}`, `a${i}`]),
      ...rows.flatMap((row, i) => [...row].map((column) => [`r${i}`, `c${column}`, 1])),
      ...distinct(rows.join('')).map((column) => [`c${column}`, 'y', `b${column}`]),
    ],
  };
}
