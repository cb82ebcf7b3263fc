import type { Ir } from '../../ir/ir.js';
import { type Block, type Port, sizeOfPort } from '../../ir/routine.js';

/** The stretches of the ports that a block does not store, and which C must therefore clear. */
export function zeroRuns(
  ir: Ir,
  { stores }: Block,
  ports: readonly Port[],
): { port: Port; begin: number; end: number }[] {
  return ports.flatMap((port) => {
    if (port.rows === 'vectors') return [];
    const spans = stores
      .filter((store) => store.port === port)
      .map(({ position, value }) => [position, position + ir.lanes(value)])
      .sort(([a], [b]) => a - b);
    const gaps = [...spans, [sizeOfPort(port)]].map(([end], i) => ({
      port,
      begin: spans[i - 1]?.[1] ?? 0,
      end,
    }));
    return gaps.filter(({ begin, end }) => begin < end);
  });
}
