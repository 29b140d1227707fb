import type { CdrListener } from "../../transport.ts";

/** Keeps copies of the newest few messages in reused buffers, until they are delivered. */
export class Inbox {
  readonly #waiting: Uint8Array[] = [];
  readonly #spare: ArrayBufferLike[] = [];

  constructor(
    private readonly listener: CdrListener,
    private readonly depth: number,
  ) {}

  add(cdr: Uint8Array): void {
    const reused = this.#waiting.length === this.depth ? this.#waiting.shift()!.buffer : this.#spare.pop();
    const buffer = reused && reused.byteLength >= cdr.length ? reused : new ArrayBuffer(cdr.length);
    const copy = new Uint8Array(buffer, 0, cdr.length);
    copy.set(cdr);
    this.#waiting.push(copy);
  }

  deliver(): void {
    for (let cdr = this.#waiting.shift(); cdr; cdr = this.#waiting.shift()) {
      this.listener(cdr);
      this.#spare.push(cdr.buffer);
    }
  }

  clear(): void {
    this.#waiting.length = 0;
  }
}
