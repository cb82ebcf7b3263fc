import { randomBlocks, randomChain } from './blocks.js';
import {
  allButOne,
  crown,
  graphEnsemble,
  plantedPartition,
  randomBipartite,
  randomEnsemble,
  randomGraph,
} from './combinatorial.js';
import { count, type Family, family, share } from './family.js';
import { layeredGraph, programGraph } from './random-graphs.js';
import { bilinearForm, matrixChain, parseWidths, path, stencil } from './regular-graphs.js';

const inputs = (usual: number) => count('Inputs', usual);
const outputs = (usual: number) => count('Outputs', usual);
const grid = (usual: number) => ({ rows: count('Rows', usual), columns: count('Columns', usual) });
const density = share('The chance of each possible edge', 0.5);
const vertices = count('Vertices', 8);
const elements = (usual: number, min: number) => count('Elements', usual, min);
const size = (usual: number) =>
  count('Elements in a set, vertices on a side of the crown, or the most numbers in a vector', usual);
const models = { size: size(50), given: share('The share of edges with a dense block and no models', 0) };
const labelShares = {
  units: share('The share of edges labelled 1 or -1', 0),
  repeats: share('The share of the other edges that repeat a recent label', 0),
};

/** The one table of families. It imports nothing heavy, so commands may use it for their options. */
export const FAMILIES = {
  program: family(
    'A random program: one or two operands a statement, mostly among the last eight values',
    { inputs: inputs(4), intermediates: count('Intermediates', 20, 0), outputs: outputs(4), ...labelShares },
    programGraph,
  ),
  layered: family(
    'Random edges between neighbouring layers',
    {
      inputs: inputs(3),
      layers: count('Layers of intermediates', 3),
      width: count('Vertices in a layer', 4),
      outputs: outputs(3),
      density,
      ...labelShares,
    },
    layeredGraph,
  ),
  stencil: family('The five-point stencil on a torus', { ...grid(3), steps: count('Time steps', 3) }, stencil),
  'matrix-chain': family(
    'Dense layers',
    { widths: { type: 'string', default: '4,3,5,2', describe: 'Widths of the layers, from inputs to outputs' } },
    ({ widths }) => matrixChain(parseWidths(widths)),
  ),
  'matrix-product': family(
    'The product of a rows × inner and an inner × columns matrix',
    { ...grid(2), inner: count('The inner dimension', 2) },
    ({ rows, inner, columns }) => matrixChain([columns, inner, rows]),
  ),
  path: family(
    'A path; with one label, an addition chain',
    { length: count('Edges', 15), labels: count('Names that the edges take in turn; 0 gives each its own', 0, 0) },
    path,
  ),
  fan: family('Inputs and outputs that meet in one vertex', { inputs: inputs(4), outputs: outputs(4) }, (shape) =>
    matrixChain([shape.inputs, 1, shape.outputs]),
  ),
  bilinear: family('A bilinear form with random 0/1 coefficients', { ...grid(5), density }, (shape, random) =>
    bilinearForm(randomBipartite(shape, random)),
  ),
  blocks: family(
    'Blocks: a random call graph, with tangent and adjoint models',
    {
      inputs: inputs(2),
      intermediates: count('Intermediates', 16, 0),
      outputs: outputs(2),
      degree: count('Arguments of a vertex, at most', 2),
      window: count('The vertices before it, from which they are drawn', 6),
      ...models,
    },
    randomBlocks,
  ),
  'block-chain': family('Blocks: a random chain', { length: count('Edges', 10), ...models }, randomChain),
  ensemble: family(
    'Ensemble: random sets of one size',
    { elements: elements(8, 1), sets: count('Sets', 6), size: size(4) },
    randomEnsemble,
  ),
  'graph-ensemble': family(
    'Ensemble: a set {z, u, v} for each edge of a random graph',
    { vertices, density },
    (shape, random) => graphEnsemble(randomGraph(shape, random)),
  ),
  'all-but-one': family('Ensemble: every set that lacks one element', { elements: elements(5, 2) }, allButOne),
  bipartite: family('Biclique: a random bipartite graph', { ...grid(6), density }, randomBipartite),
  planted: family(
    'Biclique: a union of bicliques that share no edge',
    { ...grid(10), parts: count('Bicliques planted', 6) },
    plantedPartition,
  ),
  crown: family('Biclique: the complete bipartite graph without a perfect matching', { size: size(5) }, crown),
  'vertex-cover': family('Vertex cover: a random graph', { vertices, density }, randomGraph),
} as const satisfies Record<string, Family>;

export type FamilyName = keyof typeof FAMILIES;
