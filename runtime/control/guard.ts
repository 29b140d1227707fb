import type { Config } from "../config/schema.ts";
import type { Point2 } from "../platform/geometry.ts";
import { swingRadiusM } from "./footprint.ts";
import { type GuardCause, type Inputs, isFresh, NEVER_MS, type Obstacles, type Velocity } from "./signals.ts";
import { Surroundings } from "./surroundings.ts";
import { hasZones } from "./zones.ts";

/** Two and a half turns of the slowest common lidar. */
export const SENSOR_TIMEOUT_MS = 500;
/** From a thing appearing to the wheels slowing: a sensor's period, and the base's own lag. */
const REACTION_S = 0.25;
const STOP_GAP_M = 0.08;
/** The slow zone plans on this share of the braking limit. The stop zone is where all of it is needed. */
const GENTLE_SHARE = 0.5;

type Side = "coversFront" | "coversBack" | "coversSides";

/** Slows and stops the base for obstacles, drops, zones and blind sensors. It only ever takes speed away. */
export class Guard {
  /** The strictest verdict of this tick: the share of the speed allowed, and why. */
  share = 1;
  cause: GuardCause = "none";
  readonly culprit: Point2 = { xM: 0, yM: 0 };
  readonly #surroundings: Surroundings;
  readonly #swingM: number;
  readonly #turnOnly: Velocity = { linearMps: 0, angularRadps: 0 };
  #inputs!: Inputs;
  #nowMs = NEVER_MS;

  constructor(private readonly config: Config) {
    this.#surroundings = new Surroundings(config.robot.footprint, config.policy.zones);
    this.#swingM = swingRadiusM(config.robot.footprint);
  }

  reset(): void {
    this.share = 1;
    this.cause = "none";
  }

  look(inputs: Inputs, nowMs: number): void {
    const {
      max_linear_mps: maxMps,
      max_angular_radps: maxRadps,
      linear_deceleration_mps2: brakeMps2,
    } = this.config.limits;
    this.reset();
    this.#inputs = inputs;
    this.#nowMs = nowMs;
    this.#surroundings.update(inputs, stoppingM(maxMps + maxRadps * this.#swingM, GENTLE_SHARE * brakeMps2));
  }

  /** The slow zone, for the velocity wanted. With `mayStillTurn`, a turn that is safe on the spot is kept. */
  slow(wanted: Velocity, mayStillTurn: boolean): void {
    const brakeMps2 = GENTLE_SHARE * this.config.limits.linear_deceleration_mps2;
    const share = Math.min(this.#roomShare(wanted, brakeMps2), this.#sightShare(wanted, true));
    this.#turnOnly.angularRadps = wanted.angularRadps;
    const keepsTurn = mayStillTurn && share < 1;
    const turnShare = keepsTurn
      ? Math.min(this.#roomShare(this.#turnOnly, brakeMps2), this.#sightShare(this.#turnOnly, true))
      : share;
    wanted.linearMps *= share;
    wanted.angularRadps *= turnShare;
  }

  /** The stop zone, for the command about to be sent. It cuts speed at once, with no ramp. */
  brake(command: Velocity): void {
    const share = Math.min(
      this.#roomShare(command, this.config.limits.linear_deceleration_mps2),
      this.#sightShare(command, false),
    );
    // Adding zero turns -0 into 0.
    command.linearMps = command.linearMps * share + 0;
    command.angularRadps = command.angularRadps * share + 0;
  }

  /** The share of a velocity from which the base could still stop short of whatever is on its arc. */
  #roomShare({ linearMps, angularRadps }: Velocity, brakeMps2: number): number {
    const speedMps = Math.abs(linearMps) + Math.abs(angularRadps) * this.#swingM;
    if (!(speedMps > 0)) return 1;
    const surroundings = this.#surroundings;
    const freeM = surroundings.freeTravelM(
      linearMps / speedMps,
      angularRadps / speedMps,
      stoppingM(speedMps, brakeMps2),
    );
    const usableM = Math.max(0, freeM - STOP_GAP_M);
    const safeMps =
      usableM === 0 ? 0 : brakeMps2 * (Math.sqrt(REACTION_S ** 2 + (2 * usableM) / brakeMps2) - REACTION_S);
    if (safeMps / speedMps < this.share) {
      this.culprit.xM = surroundings.culprit.xM;
      this.culprit.yM = surroundings.culprit.yM;
    }
    return this.#verdict(safeMps / speedMps, surroundings.cause);
  }

  /** The share of a velocity that the sensors can vouch for. */
  #sightShare({ linearMps, angularRadps }: Velocity, limitsToCreep: boolean): number {
    const { odometry, zoneOrigin } = this.#inputs;
    const isLost = hasZones(this.config.policy.zones) && (!zoneOrigin.isKnown || odometry.receivedAtMs === NEVER_MS);
    if (isLost && linearMps !== 0) return this.#verdict(0, "pose_unknown");
    const aheadShare = this.#sideShare(
      linearMps > 0 ? "coversFront" : "coversBack",
      Math.abs(linearMps),
      limitsToCreep,
    );
    return Math.min(aheadShare, this.#sideShare("coversSides", Math.abs(angularRadps) * this.#swingM, limitsToCreep));
  }

  #sideShare(side: Side, speedMps: number, limitsToCreep: boolean): number {
    if (!(speedMps > 0)) return 1;
    const { scan, depth } = this.#inputs;
    if (this.#isStale(scan, side)) return this.#verdict(0, "scan_stale");
    if (this.#isStale(depth, side)) return this.#verdict(0, "depth_stale");
    if (!limitsToCreep || scan.value[side] || depth.value[side]) return 1;
    return this.#verdict(this.config.guard.creep_mps / speedMps, "uncovered");
  }

  #isStale({ value }: Obstacles, side: Side): boolean {
    return value[side] !== 0 && !isFresh(value.receivedAtMs, this.#nowMs, SENSOR_TIMEOUT_MS);
  }

  #verdict(share: number, cause: GuardCause): number {
    if (share < this.share) {
      this.share = share;
      this.cause = cause;
    }
    return Math.min(share, 1);
  }
}

function stoppingM(speedMps: number, brakeMps2: number): number {
  return STOP_GAP_M + speedMps * REACTION_S + speedMps ** 2 / (2 * brakeMps2);
}
