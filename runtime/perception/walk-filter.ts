import type { Point2 } from "../platform/geometry.ts";

const MEASUREMENT_VARIANCE_M2 = 0.04 ** 2;
/** How freely a walker changes velocity, as a spectral density in m²/s³. */
const AGILITY = 0.15;
const INITIAL_SPEED_VARIANCE = 0.3 ** 2;
/** A gap wider than the noise separates these, so that a person standing still has a velocity of exactly zero. */
const STARTS_WALKING_MPS = 0.25;
const STOPS_WALKING_MPS = 0.12;
const MAX_PREDICTION_S = 1;

/** A constant-velocity Kalman filter on the floor. Both axes have the same noise, and so share one covariance. */
export class WalkFilter {
  position: Point2;
  #vxMps = 0;
  #vyMps = 0;
  #isWalking = false;
  #positionVariance = MEASUREMENT_VARIANCE_M2;
  #covariance = 0;
  #speedVariance = INITIAL_SPEED_VARIANCE;

  constructor(
    position: Point2,
    private atMs: number,
  ) {
    this.position = position;
  }

  get velocity(): { vxMps: number; vyMps: number } {
    return this.#isWalking ? { vxMps: this.#vxMps, vyMps: this.#vyMps } : { vxMps: 0, vyMps: 0 };
  }

  predict(atMs: number): Point2 {
    const aheadS = Math.min((atMs - this.atMs) / 1000, MAX_PREDICTION_S);
    return { xM: this.position.xM + this.#vxMps * aheadS, yM: this.position.yM + this.#vyMps * aheadS };
  }

  update(measured: Point2, atMs: number): void {
    const dtS = Math.max(0, atMs - this.atMs) / 1000;
    const predicted = this.predict(atMs);
    const positionVariance =
      this.#positionVariance + 2 * dtS * this.#covariance + dtS ** 2 * this.#speedVariance + (AGILITY * dtS ** 3) / 3;
    const covariance = this.#covariance + dtS * this.#speedVariance + (AGILITY * dtS ** 2) / 2;
    const positionGain = positionVariance / (positionVariance + MEASUREMENT_VARIANCE_M2);
    const speedGainPerS = covariance / (positionVariance + MEASUREMENT_VARIANCE_M2);

    const [errorXM, errorYM] = [measured.xM - predicted.xM, measured.yM - predicted.yM];
    this.position = { xM: predicted.xM + positionGain * errorXM, yM: predicted.yM + positionGain * errorYM };
    this.#vxMps += speedGainPerS * errorXM;
    this.#vyMps += speedGainPerS * errorYM;
    this.#speedVariance += AGILITY * dtS - speedGainPerS * covariance;
    this.#covariance = (1 - positionGain) * covariance;
    this.#positionVariance = (1 - positionGain) * positionVariance;
    this.atMs = atMs;
    this.#isWalking = Math.hypot(this.#vxMps, this.#vyMps) > (this.#isWalking ? STOPS_WALKING_MPS : STARTS_WALKING_MPS);
  }
}
