import type { Cancel } from "../../../platform/clock.ts";
import type { CdrListener, Endpoint, Publisher, Qos, Topic, Transport } from "../../transport.ts";
import { RELIABLE } from "../../transport.ts";
import { CycloneGraph } from "./graph.ts";
import { checked, type Entity, loadCyclone } from "./library.ts";
import { requestsToDds, topicToDds } from "./names.ts";
import { withQos } from "./qos.ts";
import { Readers } from "./readers.ts";
import { framingFor } from "./request-framing.ts";
import { CycloneSubscription } from "./subscription.ts";

export interface CycloneAddress {
  kind: "dds";
  participant: Entity;
}

export class CycloneTransport implements Transport {
  readonly #dds = loadCyclone();
  readonly #participant: Entity;
  readonly #owned = new Set<Cancel>();
  #listening?: { readers: Readers; graph: CycloneGraph };

  constructor({ participant }: CycloneAddress) {
    this.#participant = participant;
  }

  endpoints(): Endpoint[] {
    return [...this.#listen().graph.endpoints.values()];
  }

  onGraphChange(listener: () => void): Cancel {
    return this.#listen().graph.onChange(listener);
  }

  advertise(topic: Topic, qos: Qos): Publisher {
    return this.#createWriter(topicToDds(topic), qos);
  }

  openRequests(service: Topic): Publisher {
    const servers = [...this.#listen().graph.endpoints.values()].filter(
      ({ role, name }) => role === "server" && name === service.name,
    );
    const frame = framingFor(
      servers.map(({ vendor }) => vendor),
      service.name,
    );
    const writer = this.#createWriter(requestsToDds(service), RELIABLE);
    return { ...writer, publish: (cdr) => writer.publish(frame(cdr)) };
  }

  subscribe(topic: Topic, listener: CdrListener, depth = 1): Cancel {
    const ddsTopic = this.#createTopic(topicToDds(topic));
    const subscription = new CycloneSubscription(
      { dds: this.#dds, ...this.#listen(), ddsTopic },
      topic,
      listener,
      depth,
    );
    return this.#own(ddsTopic, () => subscription.close());
  }

  close(): void {
    for (const release of this.#owned) release();
    this.#listening?.readers.close();
  }

  /** Set up on first use: the control thread only publishes, and has no event loop to take callbacks. */
  #listen(): { readers: Readers; graph: CycloneGraph } {
    if (!this.#listening) {
      const readers = new Readers(this.#dds, this.#participant);
      this.#listening = { readers, graph: new CycloneGraph(this.#dds, this.#participant, readers) };
    }
    return this.#listening;
  }

  #createWriter(topic: Topic, qos: Qos): Publisher {
    const dds = this.#dds;
    const ddsTopic = this.#createTopic(topic);
    // A history of one: a lost command is replaced by the next, and is never resent late.
    const created = withQos(dds, qos, 1, (native) => dds.dds_create_writer(this.#participant, ddsTopic, native, null));
    const writer = checked(dds, created, `publish on ${topic.name}`);
    return {
      publish: (cdr) => void dds.pons_write(writer, cdr, cdr),
      matchedCount: () => Math.max(0, dds.dds_get_matched_subscriptions(writer, null, 0)),
      isAcknowledged: () => dds.dds_wait_for_acks(writer, 0) === 0,
      close: this.#own(ddsTopic, () => dds.dds_delete(writer)),
    };
  }

  #createTopic({ name, type }: Topic): Entity {
    return checked(this.#dds, this.#dds.pons_create_topic(this.#participant, name, type), `use ${name}`);
  }

  #own(ddsTopic: Entity, closeEndpoint: () => void): Cancel {
    const release = (): void => {
      if (!this.#owned.delete(release)) return;
      closeEndpoint();
      this.#dds.dds_delete(ddsTopic);
    };
    this.#owned.add(release);
    return release;
  }
}
