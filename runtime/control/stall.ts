import type { OdometryState, Velocity } from "./signals.ts";

/** Turning is counted as the travel of a wheel this far from the centre. */
const WHEEL_OFFSET_M = 0.2;
const PROGRESS_M = 0.01;
const PATIENCE_M = 0.06;
const PATIENCE_MS = 1000;

/** Notices wheels that are told to turn and do not. */
export class StallWatch {
  #pathM = 0;
  #turnRad = 0;
  #commandedM = 0;
  #commandedMs = 0;

  #reset({ pathM, turnRad }: OdometryState): void {
    this.#pathM = pathM;
    this.#turnRad = turnRad;
    this.#commandedM = 0;
    this.#commandedMs = 0;
  }

  /** Commands slower than `ignoreBelowMps` may fail to overcome friction, and are not held against the wheels. */
  isStalled(odometry: OdometryState, command: Velocity, elapsedMs: number, ignoreBelowMps: number): boolean {
    const movedM = Math.abs(odometry.pathM - this.#pathM) + WHEEL_OFFSET_M * Math.abs(odometry.turnRad - this.#turnRad);
    const wheelMps = Math.abs(command.linearMps) + WHEEL_OFFSET_M * Math.abs(command.angularRadps);
    if (movedM > PROGRESS_M || wheelMps <= ignoreBelowMps) {
      this.#reset(odometry);
      return false;
    }
    this.#commandedM += (wheelMps * elapsedMs) / 1000;
    this.#commandedMs += elapsedMs;
    return this.#commandedM > PATIENCE_M && this.#commandedMs > PATIENCE_MS;
  }
}
