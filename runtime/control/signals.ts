/** What the control loop reads and writes. All are plain numbers, so that they can live in shared memory. */

export const TICK_MS = 10;
export const NEVER_MS = Number.NEGATIVE_INFINITY;

export interface Velocity {
  linearMps: number;
  angularRadps: number;
}

/** Written by the main thread. */
export const NO_AUTHORITY = { armed: 0, estopped: 0, heartbeatMs: NEVER_MS, isShadow: 0 };
export type Authority = typeof NO_AUTHORITY;

/** A drive plans its own stop. Steering is for streams of commands: it holds a velocity until it expires. */
export const MODE = { stop: 0, drive: 1, pursue: 2, steer: 3 } as const;

/** Written by the main thread. A new id starts a motion; the same id with other numbers adjusts it. */
export const NO_INTENT = {
  id: 0,
  mode: MODE.stop as number,
  expiresAtMs: NEVER_MS,
  linearMps: 0,
  angularRadps: 0,
  /** Signed like the speed; zero for no goal. */
  distanceM: 0,
  angleRad: 0,
  standoffM: 0,
};
export type Intent = typeof NO_INTENT;

/** Written by the sensing thread. */
export const NO_ODOMETRY = {
  receivedAtMs: NEVER_MS,
  xM: 0,
  yM: 0,
  yawRad: 0,
  linearMps: 0,
  angularRadps: 0,
  /** Running totals of signed travel, which never wrap or jump. */
  pathM: 0,
  turnRad: 0,
  /** How often the pose has leapt, as when the base's driver restarts. */
  jumps: 0,
};
export type OdometryState = typeof NO_ODOMETRY;

/** Written by the sensing thread: the robot's clock read `stampS` at `atMs`. A simulator's clock has `rate` 0. */
export const NO_ROBOT_TIME = { stampS: 0, atMs: NEVER_MS, rate: 0 };
export type RobotTime = typeof NO_ROBOT_TIME;

export function robotTimeS({ stampS, atMs, rate }: RobotTime, nowMs: number, wallMs: number): number {
  return atMs === NEVER_MS ? wallMs / 1000 : stampS + (rate * (nowMs - atMs)) / 1000;
}

/** Written by the perception thread, after each frame. Positions are in the odometry frame. */
export const NO_TARGET = {
  /** When the newest processed frame arrived. */
  frameAtMs: NEVER_MS,
  frameIntervalMs: 0,
  /** Whether depth came with that frame, and gave a range wherever the target was seen. */
  hasRange: 0,
  /** When the newest frame that showed the target arrived, and when it was taken. */
  seenAtMs: NEVER_MS,
  capturedAtMs: NEVER_MS,
  xM: 0,
  yM: 0,
  vxMps: 0,
  vyMps: 0,
  /** How far ahead of the base's centre the camera is. Following distance counts from there. */
  cameraXM: 0,
};
export type Target = typeof NO_TARGET;

/** Written by the sensing thread, for each sensor that guards the base. */
export const NO_OBSTACLES = {
  /** Set once the robot is known to have this sensor, and never cleared: one that dies is stale, not absent. */
  isExpected: 0,
  /** When the newest usable reading came. */
  receivedAtMs: NEVER_MS,
  coversFront: 0,
  coversBack: 0,
  coversSides: 0,
  count: 0,
};
export const MAX_OBSTACLES = 180;
/** An obstacle is x and y in the odometry frame, then 1 for missing floor or 0 for something solid. */
export const OBSTACLE_LENGTH = 3;

export interface Obstacles {
  value: typeof NO_OBSTACLES;
  list: Float64Array;
}

/** Written by the sensing thread: where the odometry frame lies in the frame of the zones. */
export const NO_ZONE_ORIGIN = { isKnown: 0, xM: 0, yM: 0, yawRad: 0 };
export type ZoneOrigin = typeof NO_ZONE_ORIGIN;

/** Written by the sensing thread: the floor, as the depth camera sees it. `up` is a unit vector in its optical frame. */
export const NO_FLOOR = { isKnown: 0, heightM: 0, upX: 0, upY: -1, upZ: 0 };
export type Floor = typeof NO_FLOOR;

/** Why the guard slows or stops a motion. */
export const GUARD_CAUSES = [
  "none",
  "obstacle",
  "drop",
  "zone",
  "scan_stale",
  "depth_stale",
  "pose_unknown",
  "uncovered",
] as const;
export type GuardCause = (typeof GUARD_CAUSES)[number];

/** Why a motion ended. */
export const ENDINGS = [
  "running",
  "completed",
  "time_limit",
  "stopped",
  "emergency_stop",
  "disarmed",
  "heartbeat_lost",
  "invalid_command",
  "odometry_stale",
  "odometry_jumped",
  "stalled",
  "blocked",
] as const;
export type Ending = (typeof ENDINGS)[number];

/** Why a motion that is still running stands still. */
export const HOLDS = ["none", "camera_stale", "range_unknown", "target_unseen"] as const;
export type Hold = (typeof HOLDS)[number];

/** Written by the control thread. `ending`, `hold` and `guardCause` are indexes in the lists above. */
export const NO_REPORT = {
  tickAtMs: NEVER_MS,
  intentId: 0,
  ending: ENDINGS.indexOf("stopped"),
  hold: 0,
  guardCause: 0,
  /** The share of the wanted speed that the guard allows, and the point responsible, relative to the base. */
  guardShare: 1,
  guardXM: 0,
  guardYM: 0,
  linearMps: 0,
  angularRadps: 0,
  matchedSubscribers: 0,
  realTime: 0,
};
export type Report = typeof NO_REPORT;

export interface Inputs {
  authority: Authority;
  intent: Intent;
  odometry: OdometryState;
  target: Target;
  scan: Obstacles;
  depth: Obstacles;
  zoneOrigin: ZoneOrigin;
}

/** False for an unknown time, so that not knowing means stop. */
export function isFresh(atMs: number, nowMs: number, maxAgeMs: number): boolean {
  return Math.abs(nowMs - atMs) <= maxAgeMs;
}
