import { clamp } from "../../platform/geometry.ts";
import { type Box, type Picture, wholeOf } from "../picture.ts";
import type { Detection, Detector, Query, Size } from "./detector.ts";
import { resample } from "./resample.ts";

const SIZE_STEP = 32;

function clipTo(box: Box, region: Box): Box {
  const x = clamp(box.x, region.x, region.x + region.width);
  const y = clamp(box.y, region.y, region.y + region.height);
  const right = clamp(box.x + box.width, x, region.x + region.width);
  const bottom = clamp(box.y + box.height, y, region.y + region.height);
  return { x, y, width: right - x, height: bottom - y };
}

/** Detects in a region, scaled to fit `size` and padded no more than the model needs. Boxes are in the picture's pixels. */
export async function lookAt(
  detector: Detector,
  picture: Picture,
  region: Box,
  size: Size,
  query: Query,
): Promise<Detection[]> {
  const { isResizable } = detector.info;
  const bounds = isResizable ? size : detector.info.size;
  const scale = Math.min(bounds.width / region.width, bounds.height / region.height);
  const padded = (side: number): number => Math.max(1, Math.ceil(Math.round(side * scale) / SIZE_STEP)) * SIZE_STEP;
  const tensorSize = isResizable ? { width: padded(region.width), height: padded(region.height) } : bounds;

  const detections = await detector.detect(resample(picture, region, scale, tensorSize), query);
  return detections
    .map(({ box, ...detection }) => {
      const [x, y] = [region.x + box.x / scale, region.y + box.y / scale];
      return { ...detection, box: clipTo({ x, y, width: box.width / scale, height: box.height / scale }, region) };
    })
    .filter(({ box }) => box.width >= 1 && box.height >= 1);
}

export function lookEverywhere(detector: Detector, picture: Picture, query: Query): Promise<Detection[]> {
  return lookAt(detector, picture, wholeOf(picture), detector.info.size, query);
}
