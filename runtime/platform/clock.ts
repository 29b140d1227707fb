import { readMonotonicMs } from "./libc.ts";

export type Cancel = () => void;

export interface Clock {
  /** Monotonic, and comparable between threads and processes. Every deadline uses it. */
  nowMs(): number;
  /** The calendar, for stamps and records only: it can jump. */
  wallMs(): number;
  after(delayMs: number, callback: () => void): Cancel;
}

/** What to add to `performance.now()`. The thread can be preempted between two readings, so the closest pair wins. */
function measureOriginMs(): number {
  return Math.max(...Array.from({ length: 8 }, () => readMonotonicMs() - performance.now()));
}

export function systemClock(): Clock {
  const originMs = measureOriginMs();
  return {
    nowMs: () => originMs + performance.now(),
    wallMs: () => Date.now(),
    after(delayMs, callback) {
      const timer = setTimeout(callback, delayMs);
      return () => clearTimeout(timer);
    },
  };
}

export function every(clock: Clock, periodMs: number, callback: () => void): Cancel {
  const repeat = (): void => {
    cancel = clock.after(periodMs, repeat);
    callback();
  };
  let cancel = clock.after(periodMs, repeat);
  return () => cancel();
}

export function sleep(clock: Clock, delayMs: number): Promise<void> {
  return new Promise((resolve) => clock.after(delayMs, resolve));
}

export interface Patience {
  timeoutMs: number;
  periodMs?: number;
  signal?: AbortSignal;
}

/** Polls until `probe` gives something truthy. Undefined once the time is up or the signal aborts. */
export async function waitFor<T>(
  clock: Clock,
  probe: () => T | undefined | false,
  { timeoutMs, periodMs = 10, signal }: Patience,
): Promise<T | undefined> {
  const deadlineMs = clock.nowMs() + timeoutMs;
  for (;;) {
    const found = probe();
    if (found) return found;
    if (clock.nowMs() >= deadlineMs || signal?.aborted) return undefined;
    await sleep(clock, periodMs);
  }
}
