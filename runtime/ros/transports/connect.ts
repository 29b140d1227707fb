import type { Transport } from "../transport.ts";
import { type CycloneAddress, CycloneTransport } from "./cyclone/transport.ts";
import { type MemoryAddress, MemoryTransport } from "./memory/transport.ts";

/** What a thread needs to share a connection that the process has opened. It survives structured cloning. */
export type TransportAddress = CycloneAddress | MemoryAddress;

export function connect(address: TransportAddress): Transport {
  return address.kind === "dds" ? new CycloneTransport(address) : new MemoryTransport(address);
}
