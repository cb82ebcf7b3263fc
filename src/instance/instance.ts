import { InputError, quote } from '../core/errors.js';
import { type BlockData, type BlockInstance, blockData, createBlocks } from './blocks.js';
import {
  type BicliqueData,
  type BicliqueInstance,
  bicliqueData,
  createBiclique,
  createEnsemble,
  createVertexCover,
  type EnsembleData,
  type EnsembleInstance,
  ensembleData,
  type VertexCoverData,
  type VertexCoverInstance,
  vertexCoverData,
} from './combinatorial.js';
import { createGraph, type GraphData, type GraphInstance, graphData } from './graph.js';

export type Instance = GraphInstance | BlockInstance | EnsembleInstance | BicliqueInstance | VertexCoverInstance;
export type InstanceData =
  (GraphData & { readonly problem?: never }) | BlockData | EnsembleData | BicliqueData | VertexCoverData;

/** Builds an instance of any kind from its JSON form. */
export function createInstance(data: InstanceData): Instance {
  if (typeof data !== 'object' || data === null || Array.isArray(data)) {
    throw new InputError(`an instance is an object with "edges" or "sets", not ${quote(data)}`);
  }
  const problem: unknown = data.problem;
  switch (data.problem) {
    case undefined:
      return createGraph(data);
    case 'blocks':
      return createBlocks(data);
    case 'ensemble':
      return createEnsemble(data);
    case 'biclique':
      return createBiclique(data);
    case 'vertex-cover':
      return createVertexCover(data);
    default:
      throw new InputError(
        `unknown problem ${quote(problem)}: use blocks, ensemble, biclique or vertex-cover, or none for a graph`,
      );
  }
}

/** The JSON form of an instance. */
export function instanceData(instance: Instance): InstanceData {
  switch (instance.kind) {
    case 'graph':
      return graphData(instance);
    case 'blocks':
      return blockData(instance);
    case 'ensemble':
      return ensembleData(instance);
    case 'biclique':
      return bicliqueData(instance);
    case 'vertex-cover':
      return vertexCoverData(instance);
  }
}
