export interface Point2 {
  xM: number;
  yM: number;
}

export interface Pose2 extends Point2 {
  yawRad: number;
}

export function clamp(value: number, low: number, high: number): number {
  return Math.min(high, Math.max(low, value));
}

export function wrapAngle(angleRad: number): number {
  return angleRad - 2 * Math.PI * Math.round(angleRad / (2 * Math.PI));
}

/** A point given relative to `pose`, in the frame that `pose` is given in. */
export function fromPoseFrame(pose: Pose2, { xM, yM }: Point2): Point2 {
  const [cos, sin] = [Math.cos(pose.yawRad), Math.sin(pose.yawRad)];
  return { xM: pose.xM + cos * xM - sin * yM, yM: pose.yM + sin * xM + cos * yM };
}

export function distanceBetween(a: Point2, b: Point2): number {
  return Math.hypot(a.xM - b.xM, a.yM - b.yM);
}

export function roundTo(value: number, decimals: number): number {
  // Adding zero turns -0 into 0.
  return Math.round(value * 10 ** decimals) / 10 ** decimals + 0;
}
