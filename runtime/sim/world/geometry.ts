export interface Vector {
  x: number;
  y: number;
  z: number;
}

export interface Pose {
  xM: number;
  yM: number;
  yawRad: number;
}

/** A rectangle on the floor, given by its centre, with its sides along the world's axes. */
export interface Area {
  x_m: number;
  y_m: number;
  size_x_m: number;
  size_y_m: number;
}

export function vector(x: number, y: number, z: number): Vector {
  return { x, y, z };
}

export function dot(a: Vector, b: Vector): number {
  return a.x * b.x + a.y * b.y + a.z * b.z;
}

export function scale(a: Vector, factor: number): Vector {
  return vector(a.x * factor, a.y * factor, a.z * factor);
}

export function addScaled(a: Vector, b: Vector, factor: number): Vector {
  return vector(a.x + b.x * factor, a.y + b.y * factor, a.z + b.z * factor);
}

export function subtract(a: Vector, b: Vector): Vector {
  return addScaled(a, b, -1);
}

export function length(a: Vector): number {
  return Math.sqrt(dot(a, a));
}

export function rotateAboutZ(a: Vector, angleRad: number): Vector {
  const cos = Math.cos(angleRad);
  const sin = Math.sin(angleRad);
  return vector(a.x * cos - a.y * sin, a.x * sin + a.y * cos, a.z);
}

export function clamp(value: number, least: number, most: number): number {
  return Math.min(most, Math.max(least, value));
}

export function wrapAngle(angleRad: number): number {
  return angleRad - 2 * Math.PI * Math.round(angleRad / (2 * Math.PI));
}

/** Where a short arc from `pose` ends. */
export function alongArc(pose: Pose, distanceM: number, turnRad: number): Pose {
  const headingRad = pose.yawRad + turnRad / 2;
  return {
    xM: pose.xM + distanceM * Math.cos(headingRad),
    yM: pose.yM + distanceM * Math.sin(headingRad),
    yawRad: wrapAngle(pose.yawRad + turnRad),
  };
}
