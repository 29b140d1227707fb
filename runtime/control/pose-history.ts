import { clamp, type Pose2 } from "../platform/geometry.ts";
import type { OdometryState } from "./signals.ts";

const CAPACITY = 512;
const FIELDS = 6;
const MAX_EXTRAPOLATION_MS = 100;

/** Where the base was lately, so that a late sensor reading can be placed. One thread writes, and any reads. */
export class PoseHistory {
  readonly #count: Uint32Array;
  readonly #rows: Float64Array;

  constructor(readonly buffer = new SharedArrayBuffer(8 + 8 * FIELDS * CAPACITY)) {
    this.#count = new Uint32Array(buffer, 0, 1);
    this.#rows = new Float64Array(buffer, 8);
  }

  add({ receivedAtMs, xM, yM, yawRad, linearMps, angularRadps }: OdometryState): void {
    this.#rows.set([receivedAtMs, xM, yM, yawRad, linearMps, angularRadps], (this.#count[0]! % CAPACITY) * FIELDS);
    Atomics.add(this.#count, 0, 1);
  }

  /** With no odometry, the base is its own origin. */
  at(timeMs: number): Pose2 {
    const count = Atomics.load(this.#count, 0);
    if (count === 0) return { xM: 0, yM: 0, yawRad: 0 };
    // The oldest rows are left alone, since the writer may be replacing them.
    const oldest = Math.max(0, count - CAPACITY + 8);
    let index = count - 1;
    while (index > oldest && this.#rows[(index % CAPACITY) * FIELDS]! > timeMs) index--;
    const field = (offset: number): number => this.#rows[(index % CAPACITY) * FIELDS + offset]!;
    const aheadS = clamp(timeMs - field(0), 0, MAX_EXTRAPOLATION_MS) / 1000;
    const [yawRad, rolledM] = [field(3) + field(5) * aheadS, field(4) * aheadS];
    return { xM: field(1) + rolledM * Math.cos(yawRad), yM: field(2) + rolledM * Math.sin(yawRad), yawRad };
  }
}
