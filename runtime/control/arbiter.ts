import type { Config } from "../config/schema.ts";
import { clamp } from "../platform/geometry.ts";
import { Drive, hasGoal } from "./drive.ts";
import { Guard } from "./guard.ts";
import { Limiter } from "./limiter.ts";
import { Pursuit } from "./pursuit.ts";
import {
  type Ending,
  type Hold,
  type Inputs,
  type Intent,
  isFresh,
  MODE,
  NEVER_MS,
  TICK_MS,
  type Velocity,
} from "./signals.ts";
import { StallWatch } from "./stall.ts";

export const HEARTBEAT_TIMEOUT_MS = 150;
export const ODOMETRY_TIMEOUT_MS = 500;
/** A motion ends with this many zeros, in case some are lost. Then the loop falls silent. */
export const CLOSING_ZEROS = 30;
const FRICTION_MPS = 0.08;
/** A drive waits this long for its way to clear. */
const BLOCKED_PATIENCE_MS = 2000;

function isValid({ mode, expiresAtMs, linearMps, angularRadps, distanceM, angleRad, standoffM }: Intent): boolean {
  const areFinite = Number.isFinite(expiresAtMs + linearMps + angularRadps + distanceM + angleRad + standoffM);
  return areFinite && (mode === MODE.drive || mode === MODE.pursue || mode === MODE.steer);
}

/** Decides each tick what the wheels are told. It has no clock and no I/O, and allocates nothing. */
export class Arbiter {
  intentId = 0;
  /** An ending is final: only a new intent moves the base again. */
  ending: Ending = "stopped";
  hold: Hold = "none";
  readonly command: Velocity;
  readonly guard: Guard;

  readonly #wanted: Velocity = { linearMps: 0, angularRadps: 0 };
  readonly #limiter: Limiter;
  readonly #drive: Drive;
  readonly #pursuit = new Pursuit();
  readonly #stall = new StallWatch();
  #odometryJumps = 0;
  #zerosLeft = 0;
  #lastStepMs = NEVER_MS;
  #unblockedAtMs = NEVER_MS;

  constructor(config: Config) {
    this.#limiter = new Limiter(config.limits);
    this.#drive = new Drive(config.limits);
    this.guard = new Guard(config);
    this.command = this.#limiter.command;
  }

  /** Updates `command`, and says whether to send it. `isNews` marks a step taken early because an input changed. */
  step(inputs: Inputs, nowMs: number, isNews: boolean): boolean {
    if (inputs.intent.id !== this.intentId) this.#begin(inputs, nowMs);
    if (this.ending === "running") {
      this.ending = this.#findFault(inputs, nowMs) ?? this.#steer(inputs, nowMs, isNews);
      this.#zerosLeft = CLOSING_ZEROS;
    }
    this.#lastStepMs = nowMs;
    if (this.ending === "running") return true;

    this.#limiter.halt();
    this.hold = "none";
    if (inputs.authority.estopped) return true;
    if (this.#zerosLeft === 0) return false;
    this.#zerosLeft--;
    return true;
  }

  #begin({ intent, odometry }: Inputs, nowMs: number): void {
    this.intentId = intent.id;
    this.ending = "running";
    this.hold = "none";
    this.#odometryJumps = odometry.jumps;
    this.#unblockedAtMs = nowMs;
    this.guard.reset();
    this.#drive.begin(odometry);
    this.#pursuit.begin();
  }

  #findFault({ authority, intent, odometry }: Inputs, nowMs: number): Ending | undefined {
    if (authority.estopped) return "emergency_stop";
    if (intent.mode === MODE.stop) return "stopped";
    if (authority.armed !== 1) return "disarmed";
    if (!isValid(intent)) return "invalid_command";
    if (!isFresh(authority.heartbeatMs, nowMs, HEARTBEAT_TIMEOUT_MS)) return "heartbeat_lost";
    if (nowMs >= intent.expiresAtMs) {
      if (intent.mode === MODE.pursue || hasGoal(intent)) return "time_limit";
      return this.guard.share === 0 ? "blocked" : "completed";
    }

    // A base that has never sent odometry can still drive by time, and pursue.
    if (odometry.receivedAtMs === NEVER_MS && !hasGoal(intent)) return undefined;
    if (!isFresh(odometry.receivedAtMs, nowMs, ODOMETRY_TIMEOUT_MS)) return "odometry_stale";
    if (odometry.jumps !== this.#odometryJumps) return "odometry_jumped";
    if (authority.isShadow) return undefined;
    const elapsedMs = clamp(nowMs - this.#lastStepMs, 0, TICK_MS);
    const frictionMps = intent.mode === MODE.drive ? 0 : FRICTION_MPS;
    return this.#stall.isStalled(odometry, this.command, elapsedMs, frictionMps) ? "stalled" : undefined;
  }

  #steer(inputs: Inputs, nowMs: number, isNews: boolean): Ending {
    const { mode, linearMps, angularRadps } = inputs.intent;
    const wanted = this.#wanted;
    wanted.linearMps = linearMps;
    wanted.angularRadps = angularRadps;
    if (mode === MODE.drive && !this.#drive.steer(inputs, nowMs, wanted)) return "completed";
    if (mode === MODE.pursue) this.hold = this.#pursuit.steer(inputs, nowMs, wanted);
    if (this.hold !== "none") {
      this.guard.reset();
      this.#limiter.halt();
      return "running";
    }

    this.#limiter.cap(wanted);
    this.guard.look(inputs, nowMs);
    this.guard.slow(wanted, mode !== MODE.drive);
    this.#limiter.step(wanted, nowMs, isNews);
    this.guard.brake(this.command);

    if (this.guard.share > 0) this.#unblockedAtMs = nowMs;
    return mode === MODE.drive && nowMs - this.#unblockedAtMs > BLOCKED_PATIENCE_MS ? "blocked" : "running";
  }
}
