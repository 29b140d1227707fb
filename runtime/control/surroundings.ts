import type { Footprint, Zones } from "../config/schema.ts";
import type { Point2, Pose2 } from "../platform/geometry.ts";
import { clearanceM, outerRadiusM } from "./footprint.ts";
import { type GuardCause, type Inputs, MAX_OBSTACLES, OBSTACLE_LENGTH, type Obstacles } from "./signals.ts";
import { hasZones, zoneClearanceM } from "./zones.ts";

/** Passing at the side needs only this much room, so that a doorway stays open. */
const SIDE_MARGIN_M = 0.04;
const STEP_M = 0.02;
/** Rounding must not make keeping one's distance look like closing in. */
const EPSILON_M = 1e-6;

/** What lies around the base just now, and how far it could travel along an arc. Allocates nothing. */
export class Surroundings {
  /** What ended the last search, and where, relative to the base. */
  cause: GuardCause = "none";
  readonly culprit: Point2 = { xM: 0, yM: 0 };
  readonly #points = new Float64Array(2 * MAX_OBSTACLES * OBSTACLE_LENGTH);
  readonly #zonePose: Pose2 = { xM: 0, yM: 0, yawRad: 0 };
  #length = 0;
  // Whatever is already too close only must not come closer, so the base can always move away.
  #minClearanceM = 0;
  #minZoneClearanceM = 0;

  constructor(
    private readonly footprint: Footprint,
    private readonly zones: Zones,
  ) {}

  /** Gathers what could be reached in `reachM` of travel. */
  update({ odometry, scan, depth, zoneOrigin }: Inputs, reachM: number): void {
    this.#length = 0;
    this.#minClearanceM = SIDE_MARGIN_M;
    this.#gather(scan, odometry, reachM);
    this.#gather(depth, odometry, reachM);

    const cos = Math.cos(zoneOrigin.yawRad);
    const sin = Math.sin(zoneOrigin.yawRad);
    this.#zonePose.xM = zoneOrigin.xM + cos * odometry.xM - sin * odometry.yM;
    this.#zonePose.yM = zoneOrigin.yM + sin * odometry.xM + cos * odometry.yM;
    this.#zonePose.yawRad = zoneOrigin.yawRad + odometry.yawRad;
    this.#minZoneClearanceM = Math.min(outerRadiusM(this.footprint), this.#zoneClearanceAtM(0, 0));
  }

  /**
   * The travel that is free, up to `horizonM`, on an arc that advances `forward` metres and turns `turn` radians for
   * each metre of it. Infinite when nothing is met.
   */
  freeTravelM(forward: number, turn: number, horizonM: number): number {
    this.cause = "none";
    if (this.#length === 0 && !hasZones(this.zones)) return Number.POSITIVE_INFINITY;
    let xM = 0;
    let yM = 0;
    for (let travelM = 0; travelM < horizonM; travelM += STEP_M) {
      const headingRad = turn * (travelM + STEP_M / 2);
      xM += forward * STEP_M * Math.cos(headingRad);
      yM += forward * STEP_M * Math.sin(headingRad);
      if (this.#touchesAt(xM, yM, turn * (travelM + STEP_M))) return travelM;
      if (!(this.#zoneClearanceAtM(xM, yM) >= this.#minZoneClearanceM - EPSILON_M)) {
        this.#blame("zone", xM, yM);
        return travelM;
      }
    }
    return Number.POSITIVE_INFINITY;
  }

  #gather({ value, list }: Obstacles, pose: Pose2, reachM: number): void {
    const cos = Math.cos(pose.yawRad);
    const sin = Math.sin(pose.yawRad);
    for (let i = 0; i < value.count * OBSTACLE_LENGTH; i += OBSTACLE_LENGTH) {
      const xM = cos * (list[i]! - pose.xM) + sin * (list[i + 1]! - pose.yM);
      const yM = cos * (list[i + 1]! - pose.yM) - sin * (list[i]! - pose.xM);
      const gapM = clearanceM(this.footprint, xM, yM);
      if (!(gapM < reachM + SIDE_MARGIN_M)) continue;
      this.#minClearanceM = Math.min(this.#minClearanceM, gapM);
      this.#points[this.#length++] = xM;
      this.#points[this.#length++] = yM;
      this.#points[this.#length++] = list[i + 2]!;
    }
  }

  #touchesAt(xM: number, yM: number, yawRad: number): boolean {
    const cos = Math.cos(yawRad);
    const sin = Math.sin(yawRad);
    const points = this.#points;
    for (let i = 0; i < this.#length; i += OBSTACLE_LENGTH) {
      const dxM = points[i]! - xM;
      const dyM = points[i + 1]! - yM;
      if (clearanceM(this.footprint, cos * dxM + sin * dyM, cos * dyM - sin * dxM) >= this.#minClearanceM - EPSILON_M)
        continue;
      this.#blame(points[i + 2] ? "drop" : "obstacle", points[i]!, points[i + 1]!);
      return true;
    }
    return false;
  }

  #zoneClearanceAtM(xM: number, yM: number): number {
    const pose = this.#zonePose;
    const cos = Math.cos(pose.yawRad);
    const sin = Math.sin(pose.yawRad);
    return zoneClearanceM(this.zones, pose.xM + cos * xM - sin * yM, pose.yM + sin * xM + cos * yM);
  }

  #blame(cause: GuardCause, xM: number, yM: number): void {
    this.cause = cause;
    this.culprit.xM = xM;
    this.culprit.yM = yM;
  }
}
