import { SharedRecord } from "../platform/shared-record.ts";
import { Histogram } from "./histogram.ts";
import { PoseHistory } from "./pose-history.ts";
import {
  MAX_OBSTACLES,
  NO_AUTHORITY,
  NO_FLOOR,
  NO_INTENT,
  NO_OBSTACLES,
  NO_ODOMETRY,
  NO_REPORT,
  NO_ROBOT_TIME,
  NO_TARGET,
  NO_ZONE_ORIGIN,
  OBSTACLE_LENGTH,
} from "./signals.ts";

export type BoardMemory = Record<string, SharedArrayBuffer>;

/** Wakes the control thread. */
export class Doorbell {
  readonly #rings: Int32Array;

  constructor(readonly buffer = new SharedArrayBuffer(4)) {
    this.#rings = new Int32Array(buffer);
  }

  get rings(): number {
    return Atomics.load(this.#rings, 0);
  }

  ring(): void {
    Atomics.add(this.#rings, 0, 1);
    Atomics.notify(this.#rings, 0);
  }

  /** Blocks, unless the bell has rung since `rings` was read. */
  wait(rings: number, timeoutMs: number): void {
    Atomics.wait(this.#rings, 0, rings, timeoutMs);
  }
}

/** One body's shared memory. Each thread opens its own view of it. */
export class Boards {
  readonly authority;
  readonly intent;
  readonly odometry;
  readonly poses;
  readonly robotTime;
  readonly target;
  readonly scan;
  readonly depth;
  readonly floor;
  readonly zoneOrigin;
  readonly report;
  readonly doorbell;
  readonly tickLateness;
  /** From a frame's arrival to the command that answers it. */
  readonly frameToCommand;
  readonly missedTicks;

  constructor(memory: BoardMemory = {}) {
    this.authority = new SharedRecord(NO_AUTHORITY, memory.authority);
    this.intent = new SharedRecord(NO_INTENT, memory.intent);
    this.odometry = new SharedRecord(NO_ODOMETRY, memory.odometry);
    this.poses = new PoseHistory(memory.poses);
    this.robotTime = new SharedRecord(NO_ROBOT_TIME, memory.robotTime);
    this.target = new SharedRecord(NO_TARGET, memory.target);
    this.scan = new SharedRecord(NO_OBSTACLES, memory.scan, MAX_OBSTACLES * OBSTACLE_LENGTH);
    this.depth = new SharedRecord(NO_OBSTACLES, memory.depth, MAX_OBSTACLES * OBSTACLE_LENGTH);
    this.floor = new SharedRecord(NO_FLOOR, memory.floor);
    this.zoneOrigin = new SharedRecord(NO_ZONE_ORIGIN, memory.zoneOrigin);
    this.report = new SharedRecord(NO_REPORT, memory.report);
    this.doorbell = new Doorbell(memory.doorbell);
    this.tickLateness = new Histogram(memory.tickLateness);
    this.frameToCommand = new Histogram(memory.frameToCommand);
    this.missedTicks = new SharedRecord({ count: 0 }, memory.missedTicks);
  }

  get memory(): BoardMemory {
    return Object.fromEntries(Object.entries(this).map(([name, { buffer }]) => [name, buffer]));
  }
}
