import type { Ending, Search } from '../../../../src/core/search.js';
import { solveIlp } from '../../../ilp/solve.js';
import { type Order, submit, type Task } from '../../../space.js';
import { vertexSpace } from '../space.js';
import { kernelOf } from './kernel.js';
import { orderModel } from './order-model.js';
import { warmStart } from './warm-start.js';

export async function orderByIlp(task: Task, search: Search<Order>): Promise<Ending> {
  warmStart(task, search);
  if (!search.spend(0)) return;
  const formulate = orderModel(kernelOf(task, search.budget));
  return solveIlp(task.engine, search, formulate, (order) => submit(vertexSpace, task, search, order));
}
