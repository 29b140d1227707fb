import { dlopen, type Library } from "bun:ffi";
import { join } from "node:path";
import { PonsError } from "../../../platform/errors.ts";
import { nativeFolder } from "../../../platform/native-folder.ts";

const SYMBOLS = {
  dds_create_domain: { args: ["u32", "cstring"], returns: "i32" },
  dds_create_participant: { args: ["u32", "ptr", "ptr"], returns: "i32" },
  dds_create_reader: { args: ["i32", "i32", "ptr", "ptr"], returns: "i32" },
  dds_create_writer: { args: ["i32", "i32", "ptr", "ptr"], returns: "i32" },
  dds_delete: { args: ["i32"], returns: "i32" },
  dds_strretcode: { args: ["i32"], returns: "cstring" },
  dds_get_instance_handle: { args: ["i32", "buffer"], returns: "i32" },
  dds_get_matched_subscriptions: { args: ["i32", "ptr", "usize"], returns: "i32" },
  dds_wait_for_acks: { args: ["i32", "i64"], returns: "i32" },

  dds_create_qos: { args: [], returns: "ptr" },
  dds_delete_qos: { args: ["ptr"], returns: "void" },
  dds_qset_reliability: { args: ["ptr", "i32", "i64"], returns: "void" },
  dds_qset_durability: { args: ["ptr", "i32"], returns: "void" },
  dds_qset_history: { args: ["ptr", "i32", "i32"], returns: "void" },
  dds_qset_ignorelocal: { args: ["ptr", "i32"], returns: "void" },
  dds_qset_writer_data_lifecycle: { args: ["ptr", "bool"], returns: "void" },
  dds_qget_reliability: { args: ["ptr", "buffer", "ptr"], returns: "bool" },
  dds_qget_durability: { args: ["ptr", "buffer"], returns: "bool" },

  dds_create_listener: { args: ["ptr"], returns: "ptr" },
  dds_delete_listener: { args: ["ptr"], returns: "void" },
  dds_lset_data_available: { args: ["ptr", "ptr"], returns: "void" },

  dds_take: { args: ["i32", "buffer", "buffer", "usize", "u32"], returns: "i32" },
  dds_return_loan: { args: ["i32", "buffer", "i32"], returns: "i32" },
  dds_takecdr: { args: ["i32", "buffer", "u32", "buffer", "u32"], returns: "i32" },
  ddsi_serdata_unref: { args: ["ptr"], returns: "void" },

  pons_create_topic: { args: ["i32", "cstring", "cstring"], returns: "i32" },
  pons_write: { args: ["i32", "buffer", "buffer_length"], returns: "i32" },
  pons_sample_cdr: { args: ["ptr"], returns: "ptr" },
  pons_sample_size: { args: ["ptr"], returns: "u32" },
} as const;

export type Cyclone = Library<typeof SYMBOLS>["symbols"];

/** A handle that is valid in every thread of the process. */
export type Entity = number;

export function loadCyclone(): Cyclone {
  return dlopen(join(nativeFolder("cyclone"), "libopaque-cdr.so"), SYMBOLS).symbols;
}

export function checked(dds: Cyclone, result: number, attempt: string): Entity {
  if (result < 0) throw new PonsError("dds_error", `DDS could not ${attempt}: ${dds.dds_strretcode(result)}.`);
  return result;
}

/** Cyclone's `dds_sample_info_t`. */
export class SampleInfo {
  readonly bytes = new DataView(new ArrayBuffer(64));

  get alive(): boolean {
    const ALIVE_INSTANCE_STATE = 16;
    return this.bytes.getUint32(8, true) === ALIVE_INSTANCE_STATE;
  }

  get hasData(): boolean {
    return this.bytes.getUint8(12) !== 0;
  }

  get instance(): bigint {
    return this.bytes.getBigUint64(24, true);
  }

  get writtenAtNs(): bigint {
    return this.bytes.getBigUint64(16, true);
  }

  get writer(): bigint {
    return this.bytes.getBigUint64(32, true);
  }
}
