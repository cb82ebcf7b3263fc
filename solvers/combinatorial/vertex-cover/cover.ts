import type { Search } from '../../../src/core/search.js';

export type Cover = readonly number[];

export function offerCover({ incumbent }: Search<Cover>, cover: Cover): void {
  incumbent.offer(cover, { count: cover.length, tie: 0 });
}
