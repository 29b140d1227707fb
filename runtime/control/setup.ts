import type { Config } from "../config/schema.ts";
import type { TransportAddress } from "../ros/transports/connect.ts";
import type { BoardMemory } from "./boards.ts";

/** What each of a body's threads starts with. */
export interface BodySetup {
  address: TransportAddress;
  memory: BoardMemory;
  config: Config;
}
