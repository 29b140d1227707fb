import { clamp, wrapAngle } from "../platform/geometry.ts";
import { type Hold, type Inputs, isFresh, NEVER_MS, type Velocity } from "./signals.ts";

export const CAMERA_SILENCE_MS = 300;
/** A detector misses a frame now and then. For this long, the target is taken to go on as it was. */
const COAST_MS = 500;
const MAX_PREDICTION_MS = 800;
const MAX_POSE_PREDICTION_MS = 100;

const RANGE_GAIN_PER_S = 1.4;
const BEARING_GAIN_PER_S = 2.4;
const TURN_FEED_FORWARD = 0.6;
/** Cameras slower than this get gentler gains, as they tend to be later than their stamps admit. */
const FULL_GAIN_FRAME_MS = 80;
const MIN_GAIN_SHARE = 0.4;
/** Inside the set distance, the person's speed counts for less, and at this depth for nothing. */
const FEED_FORWARD_FADE_M = 0.3;
const MAX_REVERSE_MPS = 0.2;

/** Rests inside one bound and wakes outside a wider one, so that noise does not keep the wheels twitching. */
class Deadband {
  #resting = true;

  constructor(
    private readonly restWithin: number,
    private readonly wakeBeyond: number,
  ) {}

  reset(): void {
    this.#resting = true;
  }

  filter(error: number, keepAwake: boolean): number {
    this.#resting = !keepAwake && Math.abs(error) < (this.#resting ? this.wakeBeyond : this.restWithin);
    return this.#resting ? 0 : error;
  }
}

/** Keeps a distance from a target that it predicts between frames, and faces it. */
export class Pursuit {
  readonly #range = new Deadband(0.025, 0.11);
  readonly #bearing = new Deadband(0.012, 0.036);

  begin(): void {
    this.#range.reset();
    this.#bearing.reset();
  }

  /** Fills `wanted`, unless there is a reason to hold still. */
  steer({ intent, odometry, target }: Inputs, nowMs: number, wanted: Velocity): Hold {
    if (!isFresh(target.frameAtMs, nowMs, CAMERA_SILENCE_MS)) return "camera_stale";
    if (!target.hasRange) return "range_unknown";
    if (!isFresh(target.seenAtMs, nowMs, COAST_MS)) return "target_unseen";

    const aheadS = clamp(nowMs - target.capturedAtMs, 0, MAX_PREDICTION_MS) / 1000;
    const poseAgeS =
      odometry.receivedAtMs === NEVER_MS ? 0 : clamp(nowMs - odometry.receivedAtMs, 0, MAX_POSE_PREDICTION_MS) / 1000;
    const yawRad = odometry.yawRad + odometry.angularRadps * poseAgeS;
    const rolledM = odometry.linearMps * poseAgeS;
    const dxM = target.xM + target.vxMps * aheadS - odometry.xM - rolledM * Math.cos(yawRad);
    const dyM = target.yM + target.vyMps * aheadS - odometry.yM - rolledM * Math.sin(yawRad);
    const distanceM = Math.max(Math.hypot(dxM, dyM), 0.01);
    const awayMps = (target.vxMps * dxM + target.vyMps * dyM) / distanceM;
    const acrossRadps = (target.vyMps * dxM - target.vxMps * dyM) / distanceM ** 2;

    const isWalking = target.vxMps !== 0 || target.vyMps !== 0;
    const bearingRad = wrapAngle(Math.atan2(dyM, dxM) - yawRad);
    const rangeErrorM = this.#range.filter(distanceM - target.cameraXM - intent.standoffM, isWalking);
    const bearingErrorRad = this.#bearing.filter(bearingRad, isWalking);
    const gainShare = clamp(FULL_GAIN_FRAME_MS / target.frameIntervalMs, MIN_GAIN_SHARE, 1);
    const feedForwardMps = awayMps * clamp(1 + rangeErrorM / FEED_FORWARD_FADE_M, 0, 1);

    const speedMps = Math.sqrt(gainShare) * RANGE_GAIN_PER_S * rangeErrorM + feedForwardMps;
    wanted.linearMps = Math.max(-MAX_REVERSE_MPS, speedMps) * Math.max(0, Math.cos(bearingRad));
    wanted.angularRadps = gainShare * (BEARING_GAIN_PER_S * bearingErrorRad + TURN_FEED_FORWARD * acrossRadps);
    return "none";
  }
}
