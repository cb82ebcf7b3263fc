import { expect, test } from 'vitest';
import { createGraph } from '../../src/index.js';
import { verifySolution } from '../../src/verify/solution.js';

/** Two inputs, a chain of two vertices, one output. The edges are the nodes 0 to 3. */
const graph = createGraph({
  edges: [
    ['x1', 'u'],
    ['x2', 'u'],
    ['u', 'v'],
    ['v', 'y'],
  ],
});

function check(sequence, multiplications, claim = {}) {
  const cost = { multiplications, additions: 0, total: multiplications };
  const rest = { problem: 'soja', minimize: 'total', within: 'face', built: false, program: [], jacobian: [] };
  return () => verifySolution(graph, { ...rest, cost, sequence, ...claim });
}

const REVERSE = [
  [2, 3],
  [0, -1],
  [1, -1],
];

test('a complete sequence passes', () => {
  expect(check(REVERSE, 3)).not.toThrow();
  expect(
    check(
      [
        [0, 2],
        [2, 3],
        [1, -2],
        [-1, 3],
      ],
      4,
    ),
  ).not.toThrow();
});

test.each([
  ['a miscount', REVERSE, /the sequence takes 3/],
  ['a missing step', REVERSE.slice(0, 2), /leaves a face at "u"/],
  [
    'a node that is gone',
    [
      [2, 3],
      [0, 2],
    ],
    /sequence\[1\]: there is no node 2/,
  ],
  ['a node yet to be made', [[0, -1]], /there is no node -1/],
  ['nodes that do not meet', [[0, 3]], /no arc from node 0 to node 3/],
  ['a step of another space', [['back', 'v', 'y']], /must be a pair of node numbers/],
])('%s is named', (_, sequence, message) => {
  expect(check(sequence, 2)).toThrow(message);
});

test('a face cannot go twice, and without refill neither can its like', () => {
  const edges = [
    ['x', 'u'],
    ['u', 'v'],
    ['x', 'v'],
    ['v', 'y1'],
    ['v', 'y2'],
    ['x2', 'v'],
  ];
  const claim = { problem: 'soja', minimize: 'total', within: 'face', built: false };
  const verify = (sequence, more) => () => verifySolution(createGraph({ edges }), { ...claim, sequence, ...more });
  expect(
    verify([
      [2, 3],
      [2, 3],
    ]),
  ).toThrow(/no arc from node 2 to node 3/);
  expect(
    verify(
      [
        [2, 3],
        [0, 1],
        [-2, 3],
      ],
      { withoutRefill: {} },
    ),
  ).toThrow(/"x" → "v" → "y1" was eliminated before/);
});
