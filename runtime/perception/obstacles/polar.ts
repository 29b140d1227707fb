import type { Footprint } from "../../config/schema.ts";
import { clearanceM } from "../../control/footprint.ts";
import { MAX_OBSTACLES, OBSTACLE_LENGTH, type Obstacles } from "../../control/signals.ts";
import type { Pose2 } from "../../platform/geometry.ts";

/** Keeps the nearest obstacle in each direction from the base, which is all that the guard needs. */
export class PolarObstacles {
  readonly #gapsM = new Float64Array(MAX_OBSTACLES);
  readonly #points = new Float64Array(MAX_OBSTACLES * OBSTACLE_LENGTH);

  constructor(private readonly footprint: Footprint) {}

  clear(): void {
    this.#gapsM.fill(Number.POSITIVE_INFINITY);
  }

  /** Takes a point relative to the base. */
  add(xM: number, yM: number, isDrop: boolean): void {
    const direction = Math.floor((Math.atan2(yM, xM) / (2 * Math.PI) + 1) * MAX_OBSTACLES) % MAX_OBSTACLES;
    const gapM = clearanceM(this.footprint, xM, yM);
    if (!(gapM < this.#gapsM[direction]!)) return;
    this.#gapsM[direction] = gapM;
    this.#points[OBSTACLE_LENGTH * direction] = xM;
    this.#points[OBSTACLE_LENGTH * direction + 1] = yM;
    this.#points[OBSTACLE_LENGTH * direction + 2] = Number(isDrop);
  }

  /** Writes them in the odometry frame, where they stay put while the base moves on. */
  writeTo({ value, list }: Obstacles, pose: Pose2): void {
    const [cos, sin] = [Math.cos(pose.yawRad), Math.sin(pose.yawRad)];
    let out = 0;
    for (let direction = 0, at = 0; direction < MAX_OBSTACLES; direction++, at += OBSTACLE_LENGTH) {
      if (this.#gapsM[direction] === Number.POSITIVE_INFINITY) continue;
      list[out++] = pose.xM + cos * this.#points[at]! - sin * this.#points[at + 1]!;
      list[out++] = pose.yM + sin * this.#points[at]! + cos * this.#points[at + 1]!;
      list[out++] = this.#points[at + 2]!;
    }
    value.count = out / OBSTACLE_LENGTH;
  }
}

export interface Coverage {
  coversFront: number;
  coversBack: number;
  coversSides: number;
}

/** To cover a side, a sensor must see this far to either hand of it. */
const COVER_HALF_ANGLE_RAD = 0.25;

/** The sides of the base that a field of view takes in. */
export function coverageOf(centreRad: number, halfAngleRad: number): Coverage {
  const sees = (bearingRad: number): number => {
    const offRad = Math.acos(Math.cos(bearingRad - centreRad));
    return Number(offRad + COVER_HALF_ANGLE_RAD <= halfAngleRad || halfAngleRad > Math.PI - COVER_HALF_ANGLE_RAD);
  };
  return { coversFront: sees(0), coversBack: sees(Math.PI), coversSides: sees(Math.PI / 2) * sees(-Math.PI / 2) };
}
