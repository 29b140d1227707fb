import { codecOf } from "./codec.ts";
import { TYPES } from "./messages.ts";
import { type Publisher, RELIABLE, type Topic, type Transport } from "./transport.ts";

const TWIST_BYTES = 48;
const ANGULAR_Z_OFFSET = 40;
const STAMP_OFFSET = 4;

/** Publishes Twist or TwistStamped without allocating: it encodes one message, and then rewrites its numbers. */
export class VelocityPublisher {
  readonly publisher: Publisher;
  readonly #cdr: Uint8Array;
  readonly #view: DataView;
  readonly #isStamped: boolean;

  constructor(transport: Transport, topic: Topic) {
    this.#isStamped = topic.type === TYPES.twistStamped;
    this.#cdr = codecOf(topic.type).encode(this.#isStamped ? { header: { frame_id: "base_link" } } : {});
    this.#view = new DataView(this.#cdr.buffer, this.#cdr.byteOffset, this.#cdr.length);
    // A reliable publisher matches both kinds of subscriber.
    this.publisher = transport.advertise(topic, RELIABLE);
  }

  send(linearMps: number, angularRadps: number, robotTimeS: number): void {
    const twistOffset = this.#cdr.length - TWIST_BYTES;
    this.#view.setFloat64(twistOffset, linearMps, true);
    this.#view.setFloat64(twistOffset + ANGULAR_Z_OFFSET, angularRadps, true);
    if (this.#isStamped) {
      const seconds = Math.floor(robotTimeS);
      this.#view.setInt32(STAMP_OFFSET, seconds, true);
      this.#view.setUint32(STAMP_OFFSET + 4, (robotTimeS - seconds) * 1e9, true);
    }
    this.publisher.publish(this.#cdr);
  }
}
