import type { Scene } from "../scene.ts";
import { distanceToFootprintM, type Footprint } from "./footprint.ts";
import { alongArc, clamp, type Pose } from "./geometry.ts";

export interface Motion extends Pose {
  linearMps: number;
  angularRadps: number;
}

/** A lag alone never arrives, and a stopped base must be exactly still. */
const SETTLED_SPEED_ERROR = 1e-3;
/** The base must back off this far before its next touch counts as a new one. */
const RELEASE_GAP_M = 0.01;
const CONTACT_BISECTIONS = 16;

function approach(speed: number, target: number, maxAcceleration: number, lagS: number, dtS: number): number {
  const error = target - speed;
  const change = Math.abs(error) < SETTLED_SPEED_ERROR ? error : error * (1 - Math.exp(-dtS / lagS));
  return speed + clamp(change, -maxAcceleration * dtS, maxAcceleration * dtS);
}

/** A round differential base with inertia, which stalls against obstacles. */
export class Base {
  readonly #robot: Scene["robot"];
  #pose: Pose;
  #linearMps = 0;
  #angularRadps = 0;
  #commandedLinearMps = 0;
  #commandedAngularRadps = 0;
  #touching = false;
  #contacts = 0;

  constructor(robot: Scene["robot"]) {
    this.#robot = robot;
    this.#pose = { xM: robot.start.x_m, yM: robot.start.y_m, yawRad: robot.start.yaw_rad };
  }

  get motion(): Motion {
    return { ...this.#pose, linearMps: this.#linearMps, angularRadps: this.#angularRadps };
  }

  get contacts(): number {
    return this.#contacts;
  }

  /** Holds until the next command. A command that is not finite stops the base. */
  command(linearMps: number, angularRadps: number): void {
    const { max_linear_mps, max_angular_radps } = this.#robot;
    const isValid = Number.isFinite(linearMps) && Number.isFinite(angularRadps);
    this.#commandedLinearMps = isValid ? clamp(linearMps, -max_linear_mps, max_linear_mps) : 0;
    this.#commandedAngularRadps = isValid ? clamp(angularRadps, -max_angular_radps, max_angular_radps) : 0;
  }

  /** Returns how far the wheels drove and turned the base. */
  step(dtS: number, obstacles: Footprint[]): { distanceM: number; turnRad: number } {
    const { max_linear_accel_mps2, max_angular_accel_radps2, lag_s } = this.#robot;
    this.#linearMps = approach(this.#linearMps, this.#commandedLinearMps, max_linear_accel_mps2, lag_s, dtS);
    this.#angularRadps = approach(
      this.#angularRadps,
      this.#commandedAngularRadps,
      max_angular_accel_radps2,
      lag_s,
      dtS,
    );

    const reachM = Math.abs(this.#linearMps) * dtS + RELEASE_GAP_M;
    const nearby = obstacles.filter((obstacle) => this.#gapM(obstacle, this.#pose) < reachM);
    const freeS = this.#timeToContactS(dtS, nearby);
    const travel = { distanceM: this.#linearMps * freeS, turnRad: this.#angularRadps * freeS };
    this.#pose = alongArc(this.#pose, travel.distanceM, travel.turnRad);

    if (freeS < dtS) {
      this.#linearMps = 0;
      this.#angularRadps = 0;
      if (!this.#touching) this.#contacts++;
      this.#touching = true;
    } else if (nearby.length === 0) {
      this.#touching = false;
    }
    return travel;
  }

  #gapM(obstacle: Footprint, pose: Pose): number {
    return distanceToFootprintM(obstacle, pose.xM, pose.yM) - this.#robot.radius_m;
  }

  /** The whole of `dtS` if the way is free. Moving out of an overlap is always free. */
  #timeToContactS(dtS: number, obstacles: Footprint[]): number {
    const isBlockedAfter = (timeS: number): boolean => {
      const pose = alongArc(this.#pose, this.#linearMps * timeS, this.#angularRadps * timeS);
      return obstacles.some((obstacle) => this.#gapM(obstacle, pose) < Math.min(0, this.#gapM(obstacle, this.#pose)));
    };
    if (!isBlockedAfter(dtS)) return dtS;
    let freeS = 0;
    for (let halvings = 1; halvings <= CONTACT_BISECTIONS; halvings++) {
      const trialS = freeS + dtS / 2 ** halvings;
      if (!isBlockedAfter(trialS)) freeS = trialS;
    }
    // Less than this is the bisection's own residue, and would make a stalled base creep.
    return freeS < dtS / 100 ? 0 : freeS;
  }
}
