import { JSCallback, type Pointer } from "bun:ffi";
import { type Cyclone, checked, type Entity } from "./library.ts";

/** Creates readers that call back on this thread's event loop when they have data. */
export class Readers {
  readonly #drains = new Map<Entity, (reader: Entity) => void>();
  // One callback outlives all readers, because a call from Cyclone's thread can still be queued when one is deleted.
  readonly #callback = new JSCallback((reader: Entity) => this.#drains.get(reader)?.(reader), {
    args: ["i32", "ptr"],
    threadsafe: true,
  });

  constructor(
    private readonly dds: Cyclone,
    private readonly participant: Entity,
  ) {}

  create(topic: Entity, qos: Pointer | null, drain: (reader: Entity) => void): Entity {
    const listener = this.dds.dds_create_listener(null);
    this.dds.dds_lset_data_available(listener, this.#callback.ptr);
    const result = this.dds.dds_create_reader(this.participant, topic, qos, listener);
    this.dds.dds_delete_listener(listener);
    this.#drains.set(checked(this.dds, result, "create a reader"), drain);
    return result;
  }

  delete(reader: Entity): void {
    this.#drains.delete(reader);
    this.dds.dds_delete(reader);
  }

  close(): void {
    for (const reader of this.#drains.keys()) this.delete(reader);
    this.#callback.close();
  }
}
