import { CString, type Pointer, read } from "bun:ffi";
import type { Cancel } from "../../../platform/clock.ts";
import type { Endpoint } from "../../transport.ts";
import { type Cyclone, type Entity, SampleInfo } from "./library.ts";
import { fromDds } from "./names.ts";
import { readQos } from "./qos.ts";
import type { Readers } from "./readers.ts";

const BUILT_IN_TOPICS = { publisher: 0x7fff_0003, subscriber: 0x7fff_0004 } as const;
/** Byte offsets in `dds_builtintopic_endpoint_t`. */
const FIELD = { guid: 0, participant: 32, topicName: 40, typeName: 48, qos: 56 } as const;

export interface DdsEndpoint extends Endpoint {
  /** The maker of the DDS implementation, with which a GUID begins. */
  vendor: number;
}

/** The endpoints that DDS discovery has found, by handle. */
export class CycloneGraph {
  readonly endpoints = new Map<bigint, DdsEndpoint>();
  readonly #listeners = new Set<() => void>();
  readonly #builtIn: [Endpoint["role"], Entity][];
  readonly #ownHandle = new BigUint64Array(1);
  readonly #info = new SampleInfo();

  constructor(
    private readonly dds: Cyclone,
    participant: Entity,
    readers: Readers,
  ) {
    dds.dds_get_instance_handle(participant, this.#ownHandle);
    this.#builtIn = (["publisher", "subscriber"] as const).map((role) => [
      role,
      readers.create(BUILT_IN_TOPICS[role], null, () => this.update()),
    ]);
    this.update();
  }

  onChange(listener: () => void): Cancel {
    this.#listeners.add(listener);
    return () => this.#listeners.delete(listener);
  }

  update(): void {
    const changes = this.#builtIn.reduce((sum, [role, reader]) => sum + this.#drain(role, reader), 0);
    if (changes > 0) for (const listener of [...this.#listeners]) listener();
  }

  #drain(role: Endpoint["role"], reader: Entity): number {
    const loan = new BigUint64Array(1);
    let changes = 0;
    while (this.dds.dds_take(reader, loan, this.#info.bytes, 1, 1) > 0) {
      if (!this.#info.alive) changes += Number(this.endpoints.delete(this.#info.instance));
      else if (this.#info.hasData) changes += Number(this.#add(role, Number(loan[0]) as Pointer));
      this.dds.dds_return_loan(reader, loan, 1);
      loan[0] = 0n;
    }
    return changes;
  }

  #add(role: Endpoint["role"], sample: Pointer): boolean {
    if (read.u64(sample, FIELD.participant) === this.#ownHandle[0]) return false;
    const pointerAt = (offset: number): Pointer => read.ptr(sample, offset) as Pointer;
    const textAt = (offset: number): string => String(new CString(pointerAt(offset)));
    const topic = fromDds({ name: textAt(FIELD.topicName), type: textAt(FIELD.typeName) }, role);
    if (!topic) return false;
    const vendor = (read.u8(sample, FIELD.guid) << 8) | read.u8(sample, FIELD.guid + 1);
    this.endpoints.set(this.#info.instance, { ...topic, ...readQos(this.dds, pointerAt(FIELD.qos)), vendor });
    return true;
  }
}
