import { type Pointer, toArrayBuffer } from "bun:ffi";
import type { Cancel } from "../../../platform/clock.ts";
import { BEST_EFFORT, type CdrListener, type Qos, type Topic } from "../../transport.ts";
import type { CycloneGraph } from "./graph.ts";
import { type Cyclone, type Entity, SampleInfo } from "./library.ts";
import { withQos } from "./qos.ts";
import type { Readers } from "./readers.ts";

const ANY_STATE = 0x7f;
const REMEMBERED_PER_SLOT = 16;

export interface SubscriptionParts {
  dds: Cyclone;
  graph: CycloneGraph;
  readers: Readers;
  ddsTopic: Entity;
}

function kindOf({ reliable, latched }: Qos): number {
  return Number(reliable) + 2 * Number(latched);
}

/**
 * No one QoS suits every publisher: a reliable reader does not match a best-effort one, and a best-effort reader gets
 * no history and no resent fragments. So there is a reader for each kind of publisher seen. A reader also matches the
 * stronger kinds, so a sample may reach several, and is delivered from the first.
 */
export class CycloneSubscription {
  readonly #readerByKind = new Map<number, Entity>();
  readonly #delivered = new Set<bigint>();
  readonly #taken = new BigUint64Array(1);
  readonly #info = new SampleInfo();
  readonly #unwatch: Cancel;

  constructor(
    private readonly parts: SubscriptionParts,
    private readonly topic: Topic,
    private readonly listener: CdrListener,
    private readonly depth: number,
  ) {
    this.#unwatch = parts.graph.onChange(() => this.#matchPublishers());
    this.#matchPublishers();
    // Until there is a publisher, this shows the topic in the graph, and matches whichever kind comes.
    if (this.#readerByKind.size === 0) this.#addReader(BEST_EFFORT);
  }

  close(): void {
    this.#unwatch();
    for (const reader of this.#readerByKind.values()) this.parts.readers.delete(reader);
    this.#readerByKind.clear();
  }

  #matchPublishers(): void {
    for (const endpoint of this.parts.graph.endpoints.values()) {
      const isOurs =
        endpoint.role === "publisher" && endpoint.name === this.topic.name && endpoint.type === this.topic.type;
      if (isOurs && !this.#readerByKind.has(kindOf(endpoint))) this.#addReader(endpoint);
    }
  }

  #addReader(qos: Qos): void {
    const { dds, readers, ddsTopic } = this.parts;
    const create = (native: Pointer): Entity => readers.create(ddsTopic, native, (reader) => this.#drain(reader));
    this.#readerByKind.set(kindOf(qos), withQos(dds, qos, this.depth, create));
  }

  #drain(reader: Entity): void {
    const { dds } = this.parts;
    // Bounded, so that a flood cannot hold the thread: what arrives meanwhile queues another call.
    for (let i = 0; i < this.depth && dds.dds_takecdr(reader, this.#taken, 1, this.#info.bytes, ANY_STATE) > 0; ) {
      const sample = Number(this.#taken[0]) as Pointer;
      try {
        const size = dds.pons_sample_size(sample);
        if (!this.#info.hasData || size === 0) continue;
        i++;
        if (this.#isFirstDelivery())
          this.listener(new Uint8Array(toArrayBuffer(dds.pons_sample_cdr(sample)!, 0, size)));
      } finally {
        dds.ddsi_serdata_unref(sample);
      }
    }
  }

  #isFirstDelivery(): boolean {
    const identity = this.#info.writer ^ this.#info.writtenAtNs;
    if (this.#delivered.has(identity)) return this.#readerByKind.size === 1;
    this.#delivered.add(identity);
    if (this.#delivered.size > REMEMBERED_PER_SLOT * this.depth)
      this.#delivered.delete(this.#delivered.values().next().value!);
    return true;
  }
}
