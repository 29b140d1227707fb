import type { Scene } from "../scene.ts";
import type { Motion } from "./base.ts";
import { alongArc, type Pose } from "./geometry.ts";
import { Random } from "./random.ts";

/** Dead reckoning from the wheels. Every error is in proportion to their travel, so a still base reads still. */
export class Odometer {
  readonly #random: Random;
  readonly #noiseShare: number;
  readonly #distanceScale: number;
  readonly #turnScale: number;
  readonly #driftRadpm: number;
  #pose: Pose = { xM: 0, yM: 0, yawRad: 0 };
  #distanceGain = 1;
  #turnGain = 1;

  constructor(settings: Scene["odometry"], seed: number) {
    this.#random = new Random(seed, "odometry");
    const upTo = (most: number): number => most * (2 * this.#random.uniform() - 1);
    this.#noiseShare = settings.noise_share;
    this.#distanceScale = 1 + upTo(settings.scale_error_share);
    this.#turnScale = 1 + upTo(settings.scale_error_share);
    this.#driftRadpm = upTo(settings.yaw_drift_radpm);
  }

  record(distanceM: number, turnRad: number): void {
    if (distanceM === 0 && turnRad === 0) return;
    this.#distanceGain = this.#distanceScale + this.#noiseShare * this.#random.normal();
    this.#turnGain = this.#turnScale + this.#noiseShare * this.#random.normal();
    const measuredTurnRad = turnRad * this.#turnGain + distanceM * this.#driftRadpm;
    this.#pose = alongArc(this.#pose, distanceM * this.#distanceGain, measuredTurnRad);
  }

  read({ linearMps, angularRadps }: Motion): Motion {
    return {
      ...this.#pose,
      linearMps: linearMps * this.#distanceGain,
      angularRadps: angularRadps * this.#turnGain + linearMps * this.#driftRadpm,
    };
  }
}
