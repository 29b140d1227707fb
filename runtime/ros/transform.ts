import type { Quaternion, Vector3 } from "./messages.ts";

/** Takes points from a child frame to its parent. */
export interface Transform {
  translation: Vector3;
  rotation: Quaternion;
}

export const IDENTITY: Transform = { translation: { x: 0, y: 0, z: 0 }, rotation: { x: 0, y: 0, z: 0, w: 1 } };

/** From a camera's optical frame (x right, y down, z ahead) to its body's (x ahead, y left, z up). */
export const OPTICAL_TO_BODY: Transform = { ...IDENTITY, rotation: { x: -0.5, y: 0.5, z: -0.5, w: 0.5 } };

function multiply(a: Quaternion, b: Quaternion): Quaternion {
  return {
    x: a.w * b.x + a.x * b.w + a.y * b.z - a.z * b.y,
    y: a.w * b.y - a.x * b.z + a.y * b.w + a.z * b.x,
    z: a.w * b.z + a.x * b.y - a.y * b.x + a.z * b.w,
    w: a.w * b.w - a.x * b.x - a.y * b.y - a.z * b.z,
  };
}

function conjugate({ x, y, z, w }: Quaternion): Quaternion {
  return { x: -x, y: -y, z: -z, w };
}

export function rotate(rotation: Quaternion, vector: Vector3): Vector3 {
  const { x, y, z } = multiply(multiply(rotation, { ...vector, w: 0 }), conjugate(rotation));
  return { x, y, z };
}

export function apply({ translation, rotation }: Transform, point: Vector3): Vector3 {
  const { x, y, z } = rotate(rotation, point);
  return { x: x + translation.x, y: y + translation.y, z: z + translation.z };
}

/** `inner` first, then `outer`. */
export function compose(outer: Transform, inner: Transform): Transform {
  return { translation: apply(outer, inner.translation), rotation: multiply(outer.rotation, inner.rotation) };
}

export function invert({ translation, rotation }: Transform): Transform {
  const inverse = conjugate(rotation);
  const { x, y, z } = rotate(inverse, translation);
  return { translation: { x: -x, y: -y, z: -z }, rotation: inverse };
}

/** A camera on the base, level from side to side. Positive pitch looks down. */
export function cameraMount(xM: number, heightM: number, pitchRad: number): Transform {
  const rotation = { x: 0, y: Math.sin(pitchRad / 2), z: 0, w: Math.cos(pitchRad / 2) };
  return compose({ translation: { x: xM, y: 0, z: heightM }, rotation }, OPTICAL_TO_BODY);
}
