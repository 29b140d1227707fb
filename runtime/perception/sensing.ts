import type { Config } from "../config/schema.ts";
import type { Boards } from "../control/boards.ts";
import { NEVER_MS } from "../control/signals.ts";
import type { Clock } from "../platform/clock.ts";
import { wrapAngle } from "../platform/geometry.ts";
import type { SensorTopics } from "../ros/find-sensors.ts";
import { type Odometry, type Stamp, secondsOf, yawOf } from "../ros/messages.ts";
import { Feed } from "../ros/topics.ts";
import type { Transport } from "../ros/transport.ts";
import { ObstacleWatch } from "./obstacles/watch.ts";
import type { ProblemListener } from "./perception.ts";
import { ZoneOriginWatch } from "./zone-origin.ts";

/** No wheeled base moves further between two messages than this, plus these speeds for the time between them. */
const JUMP = { slackM: 0.3, speedMps: 3, slackRad: 0.5, speedRadps: 6 };

/** Reads what the control loop must know at once, on a thread that never waits for inference. */
export class Sensing {
  readonly #odometry: Feed<Odometry>;
  readonly #simulatedClock: Feed<{ clock: Stamp }>;
  readonly #obstacles: ObstacleWatch;
  readonly #zoneOrigin: ZoneOriginWatch;
  #lastOdometryStampS = 0;

  constructor(
    transport: Transport,
    private readonly boards: Boards,
    private readonly clock: Clock,
    config: Config,
    listener: ProblemListener,
  ) {
    const onProblem = (problem: string): void => listener.onProblem(problem);
    this.#obstacles = new ObstacleWatch(transport, boards, clock, config, onProblem);
    this.#zoneOrigin = new ZoneOriginWatch(transport, boards, clock, config.policy.zones, onProblem);
    this.#odometry = new Feed(transport, { onMessage: (message) => this.#onOdometry(message), onProblem });
    // A simulator may pause, so its time is never run ahead: a stamp from the future defeats a base's timeout.
    this.#simulatedClock = new Feed(transport, {
      onMessage: (message) => this.#setRobotTime(message.clock, 0),
      onProblem,
    });
  }

  tuneTo(topics: SensorTopics): void {
    this.#odometry.tuneTo(topics.odometry);
    this.#obstacles.tuneTo(topics);
    this.#zoneOrigin.tuneTo(topics);
    if (this.#simulatedClock.tuneTo(topics.clock) && !topics.clock) {
      this.boards.robotTime.value.atMs = NEVER_MS;
      this.boards.robotTime.publish();
    }
  }

  setMoving(isMoving: boolean): void {
    this.#obstacles.setMoving(isMoving);
  }

  #setRobotTime(stamp: Stamp, rate: number): void {
    Object.assign(this.boards.robotTime.value, { stampS: secondsOf(stamp), atMs: this.clock.nowMs(), rate });
    this.boards.robotTime.publish();
  }

  #onOdometry({ header, pose: { pose }, twist: { twist } }: Odometry): void {
    const now = {
      receivedAtMs: this.clock.nowMs(),
      xM: pose.position.x,
      yM: pose.position.y,
      yawRad: yawOf(pose.orientation),
      linearMps: twist.linear.x,
      angularRadps: twist.angular.z,
    };
    if (!Object.values(now).every(Number.isFinite)) throw new Error("its pose or velocity is not finite");
    const stampS = secondsOf(header.stamp);
    if (stampS !== 0 && stampS === this.#lastOdometryStampS) return;
    this.#lastOdometryStampS = stampS;
    this.#zoneOrigin.odometryFrame = header.frame_id;
    // The base may be another computer, whose clock only its own stamps reveal.
    if (!this.#simulatedClock.topic && header.stamp.sec > 0) this.#setRobotTime(header.stamp, 1);

    const state = this.boards.odometry.value;
    if (state.receivedAtMs !== NEVER_MS) {
      const elapsedS = (now.receivedAtMs - state.receivedAtMs) / 1000;
      const [dxM, dyM, turnRad] = [now.xM - state.xM, now.yM - state.yM, wrapAngle(now.yawRad - state.yawRad)];
      const headingRad = state.yawRad + turnRad / 2;
      const hasJumped =
        Math.hypot(dxM, dyM) > JUMP.slackM + JUMP.speedMps * elapsedS ||
        Math.abs(turnRad) > JUMP.slackRad + JUMP.speedRadps * elapsedS;
      if (hasJumped) {
        state.jumps++;
      } else {
        state.pathM += dxM * Math.cos(headingRad) + dyM * Math.sin(headingRad);
        state.turnRad += turnRad;
      }
    }
    Object.assign(state, now);
    this.boards.odometry.publish();
    this.boards.poses.add(state);
  }
}
