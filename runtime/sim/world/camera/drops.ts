import type { Scene } from "../../scene.ts";
import type { Vector } from "../geometry.ts";

/** Carries a ray over the joint between two drops that touch. */
const JOINT_M = 1e-6;

/** The depth at which a falling ray, which passes floor level at `entryDepthM`, meets the side or bottom of a drop. */
export function depthInDropsM(drops: Scene["drops"], eye: Vector, ray: Vector, entryDepthM: number): number {
  let depthM = entryDepthM;
  // A ray leaves each drop once at most, so this ends.
  for (let isInside = true; isInside; ) {
    isInside = false;
    for (const drop of drops) {
      const probeM = depthM + JOINT_M;
      const fromCentreXM = eye.x + ray.x * probeM - drop.x_m;
      const fromCentreYM = eye.y + ray.y * probeM - drop.y_m;
      const aboveBottomM = eye.z + ray.z * probeM + drop.depth_m;
      if (Math.abs(fromCentreXM) >= drop.size_x_m / 2 || Math.abs(fromCentreYM) >= drop.size_y_m / 2) continue;
      if (aboveBottomM <= 0) continue;
      const toSideXM = (drop.size_x_m / 2 - Math.sign(ray.x) * fromCentreXM) / Math.abs(ray.x);
      const toSideYM = (drop.size_y_m / 2 - Math.sign(ray.y) * fromCentreYM) / Math.abs(ray.y);
      depthM = probeM + Math.min(toSideXM, toSideYM, aboveBottomM / -ray.z);
      isInside = true;
    }
  }
  return depthM;
}
