const HEADER_BYTES = 8;
const READ_ATTEMPTS = 4;

/**
 * Named numbers that one thread writes and others read, with no lock and no allocation (a sequence lock).
 * Each thread works on its own `value`, and moves it with `publish` or `refresh`.
 */
export class SharedRecord<Fields extends Record<keyof Fields, number>> {
  readonly value: Fields;
  /** Numbers without names, which travel with the named ones. */
  readonly list: Float64Array;
  readonly buffer: SharedArrayBuffer;
  readonly #keys: (keyof Fields)[];
  readonly #sequence: Int32Array;
  readonly #numbers: Float64Array;
  readonly #scratch: Float64Array;
  #seen = 0;

  constructor(initial: Fields, buffer?: SharedArrayBuffer, listLength = 0) {
    this.list = new Float64Array(listLength);
    this.value = { ...initial };
    this.#keys = Object.keys(initial) as (keyof Fields)[];
    this.buffer = buffer ?? new SharedArrayBuffer(HEADER_BYTES + 8 * (listLength + this.#keys.length));
    this.#sequence = new Int32Array(this.buffer, 0, 1);
    this.#numbers = new Float64Array(this.buffer, HEADER_BYTES);
    this.#scratch = new Float64Array(this.#numbers.length);
  }

  publish(): void {
    Atomics.add(this.#sequence, 0, 1);
    this.#numbers.set(this.list, this.#keys.length);
    for (let i = 0; i < this.#keys.length; i++) this.#numbers[i] = this.value[this.#keys[i]!];
    this.#seen = Atomics.add(this.#sequence, 0, 1) + 1;
  }

  /**
   * Brings `value` up to date. A real-time reader must not spin on a writer that it has preempted, so after a few
   * attempts it keeps the older value, which is whole.
   */
  refresh(): Fields {
    for (let attempt = 0; attempt < READ_ATTEMPTS; attempt++) {
      const sequence = Atomics.load(this.#sequence, 0);
      if (sequence === this.#seen) break;
      if (sequence & 1) continue;
      this.#scratch.set(this.#numbers);
      // Adding zero, unlike a load, keeps the copy above from being reordered past it on Arm.
      if (Atomics.add(this.#sequence, 0, 0) !== sequence) continue;
      for (let i = 0; i < this.#keys.length; i++) this.value[this.#keys[i]!] = this.#scratch[i] as Fields[keyof Fields];
      for (let i = 0; i < this.list.length; i++) this.list[i] = this.#scratch[this.#keys.length + i]!;
      this.#seen = sequence;
    }
    return this.value;
  }
}
