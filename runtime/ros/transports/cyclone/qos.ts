import type { Pointer } from "bun:ffi";
import type { Qos } from "../../transport.ts";
import type { Cyclone } from "./library.ts";

const KEEP_LAST = 0;
const IGNORE_OWN_PARTICIPANT = 1;
const NEVER_BLOCK_NS = 0;

/** Lends `use` a native QoS object. */
export function withQos<T>(dds: Cyclone, { reliable, latched }: Qos, depth: number, use: (qos: Pointer) => T): T {
  const qos = dds.dds_create_qos() as Pointer;
  dds.dds_qset_reliability(qos, Number(reliable), NEVER_BLOCK_NS);
  dds.dds_qset_durability(qos, Number(latched));
  dds.dds_qset_history(qos, KEEP_LAST, depth);
  dds.dds_qset_ignorelocal(qos, IGNORE_OWN_PARTICIPANT);
  dds.dds_qset_writer_data_lifecycle(qos, false);
  try {
    return use(qos);
  } finally {
    dds.dds_delete_qos(qos);
  }
}

export function readQos(dds: Cyclone, qos: Pointer): Qos {
  const [reliability, durability] = [new Int32Array(1), new Int32Array(1)];
  dds.dds_qget_reliability(qos, reliability, null);
  dds.dds_qget_durability(qos, durability);
  return { reliable: reliability[0] !== 0, latched: durability[0] !== 0 };
}
