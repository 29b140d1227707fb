import { clamp } from "../platform/geometry.ts";
import type { Size } from "./detector/detector.ts";
import type { Box } from "./picture.ts";

/** Tall for a whole person, and wider as they come close. Each costs about a fifth of the whole frame. */
const SIZES: Size[] = [
  { width: 128, height: 192 },
  { width: 160, height: 160 },
  { width: 192, height: 128 },
];
const VERTICAL_MARGIN = 1.3;
/** Room to either side for a step, as a share of the person's height. */
const SIDE_MARGIN = 0.2;

/** The region in which to look for someone last seen in `box`, and the size to scale it to. */
export function windowAround(box: Box, picture: Size): { region: Box; size: Size } {
  const neededHeight = Math.min(picture.height, VERTICAL_MARGIN * box.height);
  const neededWidth = Math.min(picture.width, box.width + 2 * SIDE_MARGIN * box.height);
  const scaleOf = ({ width, height }: Size): number => Math.min(width / neededWidth, height / neededHeight);
  const size = SIZES.reduce((best, other) => (scaleOf(other) > scaleOf(best) ? other : best));
  const width = Math.min(picture.width, size.width / scaleOf(size));
  const height = Math.min(picture.height, size.height / scaleOf(size));
  const x = clamp(box.x + (box.width - width) / 2, 0, picture.width - width);
  const y = clamp(box.y + (box.height - height) / 2, 0, picture.height - height);
  return { region: { x, y, width, height }, size };
}

/** Whether a side of the window that is not a side of the picture runs through the box. */
export function isCutOff(box: Box, region: Box, picture: Size): boolean {
  const right = region.x + region.width;
  return (region.x > 1 && box.x < region.x + 2) || (right < picture.width - 1 && box.x + box.width > right - 2);
}
