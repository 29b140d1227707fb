import type { Limits } from "../config/schema.ts";
import { clamp } from "../platform/geometry.ts";
import { TICK_MS, type Velocity } from "./signals.ts";

function approach(current: number, wanted: number, maxGain: number, maxLoss: number): number {
  if (current > 0) return clamp(wanted, Math.max(0, current - maxLoss), current + maxGain);
  if (current < 0) return clamp(wanted, current - maxGain, Math.min(0, current + maxLoss));
  return clamp(wanted, -maxGain, maxGain);
}

/** Holds commands to the limits of speed and acceleration. What comes out is always finite. */
export class Limiter {
  readonly command: Velocity = { linearMps: 0, angularRadps: 0 };
  #spentUntilMs = Number.NEGATIVE_INFINITY;

  constructor(private readonly limits: Limits) {}

  halt(): void {
    this.command.linearMps = 0;
    this.command.angularRadps = 0;
  }

  cap(velocity: Velocity): void {
    const { max_linear_mps: maxMps, max_angular_radps: maxRadps } = this.limits;
    velocity.linearMps = clamp(velocity.linearMps, -maxMps, maxMps);
    velocity.angularRadps = clamp(velocity.angularRadps, -maxRadps, maxRadps);
  }

  /**
   * A step may spend the acceleration of the tick ahead. So a step woken by news just after a tick still changes the
   * command by a whole tick's worth, while over time no more than the limit is spent.
   */
  step(wanted: Velocity, nowMs: number, isNews: boolean): void {
    const untilMs = isNews ? nowMs + TICK_MS : nowMs;
    const stepS = clamp(untilMs - this.#spentUntilMs, 0, TICK_MS) / 1000;
    if (!Number.isFinite(wanted.linearMps + wanted.angularRadps + stepS)) {
      this.halt();
      return;
    }
    this.#spentUntilMs = Math.max(this.#spentUntilMs, untilMs);

    const { command, limits } = this;
    const gainMps = limits.linear_acceleration_mps2 * stepS;
    const lossMps = limits.linear_deceleration_mps2 * stepS;
    const changeRadps = limits.angular_acceleration_radps2 * stepS;
    command.linearMps = approach(command.linearMps, wanted.linearMps, gainMps, lossMps);
    command.angularRadps = clamp(
      wanted.angularRadps,
      command.angularRadps - changeRadps,
      command.angularRadps + changeRadps,
    );
    this.cap(command);
  }
}
