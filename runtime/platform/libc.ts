import { dlopen } from "bun:ffi";

const isLinux = process.platform === "linux";
const LIBRARY = isLinux ? "libc.so.6" : "libSystem.B.dylib";
const CLOCK_MONOTONIC = isLinux ? 1 : 6;
const SCHED_FIFO = 1;
const SCHED_RESET_ON_FORK = 0x4000_0000;
const LOCK_EXCLUSIVE = 2;
const LOCK_NO_WAIT = 4;

const { symbols: libc } = dlopen(LIBRARY, {
  clock_gettime: { args: ["i32", "buffer"], returns: "i32" },
  flock: { args: ["i32", "i32"], returns: "i32" },
  setenv: { args: ["cstring", "cstring", "i32"], returns: "i32" },
});

/** The kernel's monotonic clock, which unlike `performance.now()` has one origin for every thread and process. */
export function readMonotonicMs(): number {
  const timespec = new BigInt64Array(2);
  libc.clock_gettime(CLOCK_MONOTONIC, timespec);
  return Number(timespec[0]) * 1e3 + Number(timespec[1]) / 1e6;
}

/** Sets a variable where native libraries see it: Bun keeps `process.env` to itself. */
export function setNativeEnv(name: string, value: string): void {
  libc.setenv(name, value, 1);
}

/** Locks an open file until it is closed or the process ends. False if another process holds the lock. */
export function tryLockFile(descriptor: number): boolean {
  return libc.flock(descriptor, LOCK_EXCLUSIVE | LOCK_NO_WAIT) === 0;
}

/** Gives the calling thread real-time priority. False where the system does not allow it. */
export function takeRealTimePriority(priority: number): boolean {
  if (!isLinux) return false;
  const { symbols } = dlopen(LIBRARY, { sched_setscheduler: { args: ["i32", "i32", "buffer"], returns: "i32" } });
  return symbols.sched_setscheduler(0, SCHED_FIFO | SCHED_RESET_ON_FORK, Int32Array.of(priority)) === 0;
}
