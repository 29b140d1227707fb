const RING_BYTES = 8 * 2 ** 20;
const DIRECTORY_BYTES = 2 ** 18;
const HEADER_BYTES = 32;
/** A channel and a length. */
const RECORD_HEADER_BYTES = 8;
const SKIP_TO_START = -1;

const WORD = { lock: 0, signal: 1, directoryVersion: 2, directoryLength: 3, nextId: 4 } as const;

function recordBytes(length: number): number {
  return Math.ceil((RECORD_HEADER_BYTES + length) / RECORD_HEADER_BYTES) * RECORD_HEADER_BYTES;
}

/** A ring of messages and a directory in shared memory, for the threads of one process. */
export class Bus<Entry> {
  readonly #words: Int32Array;
  /** Bytes ever written. A reader's cursor counts the same way. */
  readonly #head: Float64Array;
  readonly #directory: Buffer;
  readonly #ring: Buffer;

  static allocate(): SharedArrayBuffer {
    return new SharedArrayBuffer(HEADER_BYTES + DIRECTORY_BYTES + RING_BYTES);
  }

  constructor(buffer: SharedArrayBuffer) {
    this.#words = new Int32Array(buffer, 0, 6);
    this.#head = new Float64Array(buffer, 24, 1);
    this.#directory = Buffer.from(buffer, HEADER_BYTES, DIRECTORY_BYTES);
    this.#ring = Buffer.from(buffer, HEADER_BYTES + DIRECTORY_BYTES, RING_BYTES);
  }

  get head(): number {
    return this.#head[0]!;
  }

  get directoryVersion(): number {
    return Atomics.load(this.#words, WORD.directoryVersion);
  }

  get signal(): number {
    return Atomics.load(this.#words, WORD.signal);
  }

  newId(): number {
    return Atomics.add(this.#words, WORD.nextId, 1) + 1;
  }

  /** Resolves when anything has been written since `signal` was read. */
  async changedSince(signal: number): Promise<void> {
    await Atomics.waitAsync(this.#words, WORD.signal, signal).value;
  }

  readDirectory(): Entry[] {
    return this.#locked(() => this.#parseDirectory());
  }

  editDirectory(edit: (entries: Entry[]) => Entry[]): void {
    this.#locked(() => {
      const json = JSON.stringify(edit(this.#parseDirectory()));
      if (Buffer.byteLength(json) > DIRECTORY_BYTES) throw new Error("The simulated graph is full.");
      this.#words[WORD.directoryLength] = this.#directory.write(json);
      Atomics.add(this.#words, WORD.directoryVersion, 1);
    });
    this.wakeReaders();
  }

  append(channel: number, message: Uint8Array): void {
    const bytes = recordBytes(message.length);
    if (bytes > RING_BYTES / 2) throw new Error(`A simulated message is limited to ${RING_BYTES / 2} bytes.`);
    this.#lock();
    const room = RING_BYTES - (this.head % RING_BYTES);
    if (bytes > room) {
      this.#ring.writeInt32LE(SKIP_TO_START, this.head % RING_BYTES);
      this.#head[0]! += room;
    }
    const offset = this.head % RING_BYTES;
    this.#ring.writeInt32LE(channel, offset);
    this.#ring.writeInt32LE(message.length, offset + 4);
    this.#ring.set(message, offset + RECORD_HEADER_BYTES);
    this.#head[0]! += bytes;
    this.#unlock();
    this.wakeReaders();
  }

  /**
   * Lends `visit` each message after `cursor`, under the lock, and returns the new cursor. A reader that the writers
   * have lapped loses what it missed.
   */
  readFrom(cursor: number, visit: (channel: number, message: Uint8Array) => void): number {
    return this.#locked(() => {
      for (let next = this.head - cursor > RING_BYTES ? this.head : cursor; next < this.head; ) {
        const offset = next % RING_BYTES;
        const channel = this.#ring.readInt32LE(offset);
        if (channel === SKIP_TO_START) {
          next += RING_BYTES - offset;
          continue;
        }
        const length = this.#ring.readInt32LE(offset + 4);
        visit(channel, this.#ring.subarray(offset + RECORD_HEADER_BYTES, offset + RECORD_HEADER_BYTES + length));
        next += recordBytes(length);
      }
      return this.head;
    });
  }

  wakeReaders(): void {
    Atomics.add(this.#words, WORD.signal, 1);
    Atomics.notify(this.#words, WORD.signal);
  }

  #parseDirectory(): Entry[] {
    return JSON.parse(this.#directory.toString("utf8", 0, this.#words[WORD.directoryLength]) || "[]");
  }

  #locked<T>(work: () => T): T {
    this.#lock();
    try {
      return work();
    } finally {
      this.#unlock();
    }
  }

  #lock(): void {
    while (Atomics.compareExchange(this.#words, WORD.lock, 0, 1) !== 0) Atomics.wait(this.#words, WORD.lock, 1);
  }

  #unlock(): void {
    Atomics.store(this.#words, WORD.lock, 0);
    Atomics.notify(this.#words, WORD.lock, 1);
  }
}
