import { fromPoseFrame, type Point2 } from "../platform/geometry.ts";
import { apply } from "../ros/transform.ts";
import type { View } from "./camera.ts";
import { partOf, quantile, sampleDepth } from "./depth.ts";
import { throughLens } from "./lens.ts";
import type { Box } from "./picture.ts";

const GRID_SIDE = 20;
const MIN_VALID_SHARE = 0.15;
/** A person fills at least this share of their box's middle, even with legs apart, so the rank lands on them. */
const FOREGROUND_QUANTILE = 0.15;
const BODY_DEPTH_M = 0.25;
const MAX_PERSON_HEIGHT_M = 2.8;

/** The depth of the person in a box, not of what shows behind them. */
function depthOfPerson(box: Box, { depth, lens }: View): number | undefined {
  if (!depth) return undefined;
  // The lowest part is left out, because the floor in front of the feet is nearer than they are.
  const samples = sampleDepth(
    depth.image,
    throughLens(partOf(box, 0.15, 0.15, 0.85, 0.75), lens, depth.lens),
    GRID_SIDE,
  );
  if (samples.validShare < MIN_VALID_SHARE) return undefined;
  const nearM = quantile(samples, FOREGROUND_QUANTILE);
  const body = samples.sortedM.filter((depthM) => Math.abs(depthM - nearM) < BODY_DEPTH_M);
  const depthM = body[body.length >> 1]!;
  // Someone too close to measure leaves only the wall behind, which would make a giant of them.
  return (box.height / lens.fy) * depthM <= MAX_PERSON_HEIGHT_M ? depthM : undefined;
}

/** Where the person in a box stands, in the odometry frame. Undefined when depth does not tell. */
export function locatePerson(box: Box, view: View): Point2 | undefined {
  const z = depthOfPerson(box, view);
  if (z === undefined) return undefined;
  const { fx, fy, cx, cy } = view.lens;
  const optical = { x: ((box.x + 0.5 * box.width - cx) / fx) * z, y: ((box.y + 0.45 * box.height - cy) / fy) * z, z };
  const { x, y } = apply(view.mount, optical);
  return fromPoseFrame(view.pose, { xM: x, yM: y });
}

export function cameraPosition({ pose, mount }: View): Point2 {
  return fromPoseFrame(pose, { xM: mount.translation.x, yM: mount.translation.y });
}
