import type { Scene } from "../scene.ts";
import { buildFigure, type Gait } from "./figure.ts";
import { discAt, type Footprint } from "./footprint.ts";
import { clamp, type Pose, wrapAngle } from "./geometry.ts";
import type { Shape } from "./shapes.ts";

type Person = Scene["people"][number];

const BODY_RADIUS_M = 0.22;
const GAP_KEPT_FROM_ROBOT_M = 0.15;
const ACCELERATION_MPS2 = 1.2;
const TURN_RATE_RADPS = 2.5;
const BRISK_WALK_MPS = 1.2;
const SWING_SETTLING_S = 0.2;

/** A person who walks in straight lines from waypoint to waypoint, and waits while the robot is in the way. */
export class Walker {
  readonly #person: Person;
  readonly #pose: Pose;
  readonly #gait: Gait = { phaseRad: 0, swing: 0 };
  #speedMps = 0;
  #pauseLeftS: number;
  #nextWaypoint = 0;

  constructor(person: Person) {
    this.#person = person;
    this.#pose = { xM: person.start.x_m, yM: person.start.y_m, yawRad: person.start.yaw_rad };
    this.#pauseLeftS = person.start_delay_s;
  }

  get name(): string {
    return this.#person.name;
  }

  get pose(): Readonly<Pose> {
    return this.#pose;
  }

  footprint(): Footprint {
    return discAt(this.#pose.xM, this.#pose.yM, BODY_RADIUS_M);
  }

  shapes(): Shape[] {
    return buildFigure(this.#person.looks, this.#pose, this.#gait);
  }

  moveTo(xM: number, yM: number): void {
    this.#pose.xM = xM;
    this.#pose.yM = yM;
  }

  step(dtS: number, robot: Readonly<Pose>, robotRadiusM: number): void {
    const waypoint = this.#person.waypoints[this.#nextWaypoint];
    if (waypoint && this.#pauseLeftS <= 0) {
      this.#walk(dtS, waypoint, robot, robotRadiusM);
    } else {
      this.#pauseLeftS -= dtS;
      this.#speedMps = 0;
    }
    this.#swingLimbs(dtS);
  }

  #walk(dtS: number, waypoint: Person["waypoints"][number], robot: Readonly<Pose>, robotRadiusM: number): void {
    const pose = this.#pose;
    const remainingM = Math.hypot(waypoint.x_m - pose.xM, waypoint.y_m - pose.yM);
    const bearingRad = remainingM > 0 ? Math.atan2(waypoint.y_m - pose.yM, waypoint.x_m - pose.xM) : pose.yawRad;
    const turnLeftRad = wrapAngle(bearingRad - pose.yawRad);
    pose.yawRad = wrapAngle(pose.yawRad + clamp(turnLeftRad, -TURN_RATE_RADPS * dtS, TURN_RATE_RADPS * dtS));

    const isLast = this.#nextWaypoint === this.#person.waypoints.length - 1;
    const stopsThere = waypoint.pause_s > 0 || (isLast && !this.#person.loop);
    this.#speedMps = Math.min(
      (waypoint.speed_mps ?? this.#person.speed_mps) * Math.max(0, Math.cos(turnLeftRad)),
      this.#speedMps + ACCELERATION_MPS2 * dtS,
      stopsThere ? Math.sqrt(2 * ACCELERATION_MPS2 * remainingM) : Infinity,
    );

    const strideM = Math.min(remainingM, this.#speedMps * dtS);
    const xM = pose.xM + strideM * Math.cos(bearingRad);
    const yM = pose.yM + strideM * Math.sin(bearingRad);
    const toRobotM = Math.hypot(robot.xM - xM, robot.yM - yM);
    const approaches = toRobotM < Math.hypot(robot.xM - pose.xM, robot.yM - pose.yM);
    if (approaches && toRobotM < robotRadiusM + BODY_RADIUS_M + GAP_KEPT_FROM_ROBOT_M) {
      this.#speedMps = 0;
      return;
    }
    this.moveTo(xM, yM);
    if (strideM < remainingM) return;
    this.#pauseLeftS = waypoint.pause_s;
    this.#nextWaypoint = isLast && this.#person.loop ? 0 : this.#nextWaypoint + 1;
  }

  #swingLimbs(dtS: number): void {
    // Stride length and cadence each grow with about the square root of the speed.
    const effort = Math.sqrt(this.#speedMps / BRISK_WALK_MPS);
    this.#gait.swing += (Math.min(1, effort) - this.#gait.swing) * (1 - Math.exp(-dtS / SWING_SETTLING_S));
    this.#gait.phaseRad = wrapAngle(this.#gait.phaseRad + 2 * Math.PI * effort * dtS);
  }
}
