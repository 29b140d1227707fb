import type { Limits } from "../config/schema.ts";
import type { Inputs, Intent, OdometryState, Velocity } from "./signals.ts";

interface Axis {
  /** Close enough to the goal. */
  tolerance: number;
  /** The slowest speed at which real wheels still turn. */
  creep: number;
}

const LINEAR: Axis = { tolerance: 0.004, creep: 0.03 };
const ANGULAR: Axis = { tolerance: 0.008, creep: 0.08 };
/** Near a goal, speed falls with what remains. This is slow enough for a base that lags its commands by 0.15 s. */
const ARRIVAL_GAIN_PER_S = 2;
/** Planned braking keeps the rest of the limit in reserve. */
const BRAKING_SHARE = 0.5;

/** The share of `speed` to use, this far from the goal. */
function arrivalShare(speed: number, goal: number, travelled: number, deceleration: number, axis: Axis): number {
  const remaining = Math.abs(goal) - Math.sign(goal) * travelled;
  if (remaining <= axis.tolerance) return 0;
  const braking = Math.min(ARRIVAL_GAIN_PER_S * remaining, Math.sqrt(2 * BRAKING_SHARE * deceleration * remaining));
  return Math.min(1, Math.max(axis.creep, braking) / Math.abs(speed));
}

export function hasGoal({ distanceM, angleRad }: Intent): boolean {
  return distanceM !== 0 || angleRad !== 0;
}

/** Drives at a velocity until a time, or until odometry shows a distance or an angle. */
export class Drive {
  #startPathM = 0;
  #startTurnRad = 0;

  constructor(private readonly limits: Limits) {}

  begin({ pathM, turnRad }: OdometryState): void {
    this.#startPathM = pathM;
    this.#startTurnRad = turnRad;
  }

  /** Fills `wanted`. False once every goal is reached. */
  steer({ intent, odometry }: Inputs, nowMs: number, wanted: Velocity): boolean {
    const { linear_deceleration_mps2: linearBrake, angular_acceleration_radps2: angularBrake } = this.limits;
    const { linearMps, angularRadps, distanceM, angleRad } = intent;
    const pathM = odometry.pathM - this.#startPathM;
    const turnRad = odometry.turnRad - this.#startTurnRad;
    let linearShare = distanceM === 0 ? 1 : arrivalShare(linearMps, distanceM, pathM, linearBrake, LINEAR);
    let angularShare = angleRad === 0 ? 1 : arrivalShare(angularRadps, angleRad, turnRad, angularBrake, ANGULAR);
    // An axis with no goal of its own slows with the other, which keeps an arc's shape.
    if (distanceM === 0) linearShare = angularShare;
    if (angleRad === 0) angularShare = linearShare;

    // Braking fits inside the time given, so that the base is still when the command expires.
    const leftS = (intent.expiresAtMs - nowMs) / 1000;
    const timeShare = leftS / Math.max(Math.abs(linearMps) / linearBrake, Math.abs(angularRadps) / angularBrake);
    wanted.linearMps = linearMps * Math.min(linearShare, timeShare);
    wanted.angularRadps = angularRadps * Math.min(angularShare, timeShare);
    return linearShare > 0 || angularShare > 0;
  }
}
