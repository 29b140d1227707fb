/** A seeded stream of numbers. Each noise source names its own, so reading one sensor never changes another. */
export class Random {
  #state: number;

  constructor(seed: number, streamName: string) {
    this.#state = Bun.hash.xxHash32(`${seed}/${streamName}`);
  }

  /** In [0, 1): a Weyl sequence through MurmurHash3's finaliser. */
  uniform(): number {
    this.#state = (this.#state + 0x9e3779b9) | 0;
    let bits = this.#state;
    bits = Math.imul(bits ^ (bits >>> 16), 0x85ebca6b);
    bits = Math.imul(bits ^ (bits >>> 13), 0xc2b2ae35);
    return ((bits ^ (bits >>> 16)) >>> 0) / 2 ** 32;
  }

  /** Mean 0, standard deviation 1. */
  normal(): number {
    return Math.sqrt(-2 * Math.log(1 - this.uniform())) * Math.cos(2 * Math.PI * this.uniform());
  }

  integerBelow(limit: number): number {
    return Math.floor(this.uniform() * limit);
  }
}
