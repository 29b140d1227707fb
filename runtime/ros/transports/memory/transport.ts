import type { Cancel } from "../../../platform/clock.ts";
import type { CdrListener, Endpoint, Publisher, Qos, Topic, Transport } from "../../transport.ts";
import { BEST_EFFORT, RELIABLE } from "../../transport.ts";
import { Bus } from "./bus.ts";
import { Inbox } from "./inbox.ts";

export interface MemoryAddress {
  kind: "memory";
  bus: SharedArrayBuffer;
  /** As with a DDS participant, connections that share this name do not see each other. */
  participant: string;
}

interface Entry {
  /** A publisher writes on its id. A message on a subscriber's id is a latched one, resent for it alone. */
  id: number;
  participant: string;
  endpoint: Endpoint;
}

export function createBus(): SharedArrayBuffer {
  return Bus.allocate();
}

/** The simulator's transport: ROS topics between threads, through shared memory. */
export class MemoryTransport implements Transport {
  readonly #bus: Bus<Entry>;
  readonly #participant: string;
  readonly #owned = new Set<Cancel>();
  readonly #graphListeners = new Set<() => void>();
  readonly #inboxes = new Map<number, { topic: Topic; inbox: Inbox }>();
  #others: Entry[] = [];
  #readVersion = -1;
  #announcedVersion: number;
  #cursor = 0;
  #state: "idle" | "listening" | "closed" = "idle";

  constructor({ bus, participant }: MemoryAddress) {
    this.#bus = new Bus(bus);
    this.#participant = participant;
    this.#announcedVersion = this.#bus.directoryVersion;
  }

  endpoints(): Endpoint[] {
    return this.#entries().map(({ endpoint }) => endpoint);
  }

  onGraphChange(listener: () => void): Cancel {
    this.#graphListeners.add(listener);
    void this.#listen();
    return () => this.#graphListeners.delete(listener);
  }

  advertise(topic: Topic, qos: Qos): Publisher {
    const { id, remove } = this.#register({ ...topic, ...qos, role: "publisher" });
    const subscribers = (): number[] => this.#idsOn(topic, "subscriber");
    let last: Uint8Array | undefined;
    let served: number[] = [];
    const unwatch = qos.latched
      ? this.onGraphChange(() => {
          const newcomers = subscribers().filter((subscriber) => !served.includes(subscriber));
          served = subscribers();
          if (last) for (const newcomer of newcomers) this.#bus.append(newcomer, last);
        })
      : undefined;
    return {
      publish: (cdr) => {
        if (qos.latched) [last, served] = [cdr.slice(), subscribers()];
        this.#bus.append(id, cdr);
      },
      matchedCount: () => subscribers().length,
      isAcknowledged: () => true,
      close: () => {
        unwatch?.();
        remove();
      },
    };
  }

  openRequests(service: Topic): Publisher {
    return this.advertise(service, RELIABLE);
  }

  subscribe(topic: Topic, listener: CdrListener, depth = 1): Cancel {
    void this.#listen();
    // What was sent before now is not for this subscriber.
    this.#collect();
    const { id, remove } = this.#register({ ...topic, ...BEST_EFFORT, role: "subscriber" });
    const inbox = new Inbox(listener, depth);
    this.#inboxes.set(id, { topic, inbox });
    return () => {
      this.#inboxes.delete(id);
      inbox.clear();
      remove();
    };
  }

  close(): void {
    this.#state = "closed";
    this.#inboxes.clear();
    for (const remove of this.#owned) remove();
    this.#bus.wakeReaders();
  }

  /** Delivers what is waiting, now. It also happens by itself; a lockstep run calls this to fix the order. */
  pump(): void {
    if (this.#announcedVersion !== this.#bus.directoryVersion) {
      this.#announcedVersion = this.#bus.directoryVersion;
      for (const listener of [...this.#graphListeners]) listener();
    }
    this.#collect();
    for (const { inbox } of this.#inboxes.values()) inbox.deliver();
  }

  #collect(): void {
    const routes = [...this.#inboxes].map(([id, { topic, inbox }]) => ({
      inbox,
      channels: [id, ...this.#idsOn(topic, "publisher")],
    }));
    this.#cursor = this.#bus.readFrom(this.#cursor, (channel, cdr) => {
      for (const { inbox, channels } of routes) if (channels.includes(channel)) inbox.add(cdr);
    });
  }

  async #listen(): Promise<void> {
    if (this.#state !== "idle") return;
    this.#state = "listening";
    this.#cursor = this.#bus.head;
    for (let signal = this.#bus.signal; this.#state === "listening"; ) {
      await this.#bus.changedSince(signal);
      signal = this.#bus.signal;
      this.pump();
    }
  }

  #entries(): Entry[] {
    const version = this.#bus.directoryVersion;
    if (version !== this.#readVersion) {
      this.#others = this.#bus.readDirectory().filter(({ participant }) => participant !== this.#participant);
      this.#readVersion = version;
    }
    return this.#others;
  }

  #idsOn({ name, type }: Topic, role: Endpoint["role"]): number[] {
    return this.#entries()
      .filter(({ endpoint }) => endpoint.role === role && endpoint.name === name && endpoint.type === type)
      .map(({ id }) => id);
  }

  #register(endpoint: Endpoint): { id: number; remove: Cancel } {
    const id = this.#bus.newId();
    this.#bus.editDirectory((entries) => [...entries, { id, participant: this.#participant, endpoint }]);
    const remove = (): void => {
      if (this.#owned.delete(remove)) this.#bus.editDirectory((entries) => entries.filter((entry) => entry.id !== id));
    };
    this.#owned.add(remove);
    return { id, remove };
  }
}
