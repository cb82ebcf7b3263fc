import { InputError } from '../core/errors.js';
import { checkOption } from '../core/options.js';
import { graphData } from '../instance/graph.js';
import { type Instance, instanceData } from '../instance/instance.js';
import { writeBlockGraphml } from './blocks.js';
import { writeChain } from './chain.js';
import { writeDot } from './dot.js';
import { writeEdgeList } from './edge-list.js';
import { writeGraphml } from './graphml.js';
import { writeGraphology } from './graphology.js';
import { formatJson } from './json-writer.js';
import { checkLength } from './limits.js';
import { writeMatrix } from './matrix.js';
import { TO_OPTION, type WritableFormat } from './options.js';
import { writeSets } from './sets.js';

const DELIMITERS = { csv: ',', tsv: '\t', text: ' ' };

/** The text of an instance. What the format cannot hold is refused, never dropped. */
export async function formatInstance(instance: Instance, format: WritableFormat): Promise<string> {
  checkOption('to', TO_OPTION, format);
  const text = textIn(instance, format);
  // What we write, we can read.
  checkLength(Buffer.byteLength(text), format);
  return text;
}

const KINDS = {
  graph: 'graph of scalars',
  blocks: 'block graph',
  ensemble: 'ensemble',
  biclique: 'biclique instance',
  'vertex-cover': 'vertex cover instance',
};

function misfit({ kind }: Instance, format: WritableFormat): InputError {
  return new InputError(
    `the format ${format} holds no ${KINDS[kind]}: use json or ${kind === 'blocks' ? 'graphml' : 'csv'}`,
  );
}

function textIn(instance: Instance, format: WritableFormat): string {
  const only = <Kind extends Instance['kind']>(kind: Kind) => {
    if (instance.kind === kind) return instance as Extract<Instance, { kind: Kind }>;
    throw misfit(instance, format);
  };
  switch (format) {
    case 'json':
      return `${formatJson(instanceData(instance))}\n`;
    case 'graphology':
      return `${formatJson(writeGraphology(graphData(only('graph'))))}\n`;
    case 'dot':
      return writeDot(graphData(only('graph')));
    case 'graphml':
      return instance.kind === 'blocks' ? writeBlockGraphml(instance) : writeGraphml(graphData(only('graph')));
    case 'chain':
      return writeChain(only('blocks'));
    case 'matrix':
      return writeMatrix(only('biclique'));
    case 'sets':
      return textIn(only('ensemble'), 'text');
    default: {
      const data = instanceData(instance);
      if (data.problem === 'blocks') throw misfit(instance, format);
      return data.problem === 'ensemble'
        ? writeSets(data, DELIMITERS[format])
        : writeEdgeList(data, DELIMITERS[format]);
    }
  }
}
