import { PonsError } from "../../../platform/errors.ts";

const VENDOR = { fastDds: 0x010f, cyclone: 0x0110 } as const;
const CDR_HEADER_BYTES = 4;
const REQUEST_ID_BYTES = 16;

export type Framing = (cdr: Uint8Array) => Uint8Array;

/** rmw_cyclonedds expects a client id and a sequence number between the CDR header and the request. */
function cycloneFraming(): Framing {
  const requestId = new BigUint64Array([crypto.getRandomValues(new BigUint64Array(1))[0]!, 0n]);
  return (cdr) => {
    requestId[1]!++;
    const id = new Uint8Array(requestId.buffer, 0, REQUEST_ID_BYTES);
    return Buffer.concat([cdr.subarray(0, CDR_HEADER_BYTES), id, cdr.subarray(CDR_HEADER_BYTES)]);
  };
}

/** A server given another vendor's framing runs with garbage for arguments, so an unknown one is refused. */
export function framingFor(vendors: number[], service: string): Framing {
  if (vendors.length > 0 && vendors.every((vendor) => vendor === VENDOR.fastDds)) return (cdr) => cdr;
  if (vendors.length > 0 && vendors.every((vendor) => vendor === VENDOR.cyclone)) return cycloneFraming();
  throw new PonsError(
    "unknown_vendor",
    `${service} cannot be called: its servers are not all on Fast DDS, or all on Cyclone DDS.`,
  );
}
