import type { Boards } from "../control/boards.ts";
import { robotTimeS } from "../control/signals.ts";
import type { Clock } from "../platform/clock.ts";

/** A stamp further back than this is taken for another clock's, not for a late reading's. */
const MAX_BELIEVABLE_DELAY_MS = 1000;

/**
 * When a reading was taken, on the monotonic clock. A sensor is usually on this computer, and the base sometimes on
 * another whose clock differs, so both clocks are tried.
 */
export function captureTimeMs(stampS: number, receivedAtMs: number, boards: Boards, clock: Clock): number {
  const [nowMs, wallMs] = [clock.nowMs(), clock.wallMs()];
  const clocksS = [wallMs / 1000, robotTimeS(boards.robotTime.refresh(), nowMs, wallMs)];
  const guessesMs = clocksS.map((clockS) => nowMs - 1000 * (clockS - stampS));
  return (
    guessesMs.find((atMs) => atMs <= receivedAtMs && atMs > receivedAtMs - MAX_BELIEVABLE_DELAY_MS) ?? receivedAtMs
  );
}
