/** The position of the lowest bit of a word that is not zero. */
export const lowestBit = (word: number): number => 31 - Math.clz32(word & -word);

/** The positions of the bits of a set that is held in 32-bit words. */
export function membersOf(words: ArrayLike<number>): number[] {
  const members: number[] = [];
  for (let i = 0; i < words.length; i++) {
    for (let rest = words[i]; rest !== 0; rest &= rest - 1) members.push(32 * i + lowestBit(rest));
  }
  return members;
}

/** The number of ones in a word. */
export function popcount(word: number): number {
  const pairs = word - ((word >>> 1) & 0x55555555);
  const nibbles = (pairs & 0x33333333) + ((pairs >>> 2) & 0x33333333);
  return Math.imul((nibbles + (nibbles >>> 4)) & 0x0f0f0f0f, 0x01010101) >>> 24;
}

/** A hash of two words, of 30 bits so that it stays a small integer. Equal hashes prove nothing. */
export function mix(a: number, b: number): number {
  const mixed = Math.imul(a ^ Math.imul(b + 1, 0x9e3779b1), 0x85ebca6b);
  return Math.imul(mixed ^ (mixed >>> 15), 0xc2b2ae35) >> 2;
}
