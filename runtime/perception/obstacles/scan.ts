import type { Footprint } from "../../config/schema.ts";
import { clearanceM } from "../../control/footprint.ts";
import type { LaserScan } from "../../ros/messages.ts";
import { rotate, type Transform } from "../../ros/transform.ts";
import { type Coverage, coverageOf, type PolarObstacles } from "./polar.ts";

const MIN_VALID_SHARE = 0.05;

/**
 * Adds a scan's returns, less those from the robot's own body. By REP 117, +Infinity is nothing in range, -Infinity is
 * something too near to measure, and anything else out of range is no reading.
 */
export function addScan(scan: LaserScan, mount: Transform, footprint: Footprint, obstacles: PolarObstacles): Coverage {
  // The lidar's own axes, which also turn the scan over when it is mounted upside down.
  const axisX = rotate(mount.rotation, { x: 1, y: 0, z: 0 });
  const axisY = rotate(mount.rotation, { x: 0, y: 1, z: 0 });
  const { ranges, angle_min: firstRad, angle_increment: stepRad, range_min: minM, range_max: maxM } = scan;
  let validCount = 0;
  for (let i = 0; i < ranges.length; i++) {
    const isTooNear = ranges[i] === Number.NEGATIVE_INFINITY;
    const rangeM = isTooNear ? minM : ranges[i]!;
    if (!(rangeM >= minM && rangeM > 0)) continue;
    validCount++;
    if (rangeM > maxM) continue;
    const alongM = rangeM * Math.cos(firstRad + i * stepRad);
    const acrossM = rangeM * Math.sin(firstRad + i * stepRad);
    const xM = mount.translation.x + alongM * axisX.x + acrossM * axisY.x;
    const yM = mount.translation.y + alongM * axisX.y + acrossM * axisY.y;
    if (isTooNear || clearanceM(footprint, xM, yM) > 0) obstacles.add(xM, yM, false);
  }
  if (validCount <= MIN_VALID_SHARE * ranges.length || !Number.isFinite(firstRad + stepRad)) {
    throw new Error("it holds almost no valid range; the lidar may be covered");
  }
  const middleRad = firstRad + (stepRad * (ranges.length - 1)) / 2;
  const middle = rotate(mount.rotation, { x: Math.cos(middleRad), y: Math.sin(middleRad), z: 0 });
  return coverageOf(Math.atan2(middle.y, middle.x), Math.abs(stepRad * ranges.length) / 2);
}
