import type { CameraInfo } from "../ros/messages.ts";
import type { Size } from "./detector/detector.ts";
import type { Box } from "./picture.ts";

/** A pinhole camera, in pixels. */
export interface Lens {
  fx: number;
  fy: number;
  cx: number;
  cy: number;
}

/** 69 degrees, as on a RealSense and most webcams. */
const USUAL_HORIZONTAL_FOV_RAD = 1.2;

/** An uncalibrated camera publishes zeros, and counts as one with no CameraInfo. */
export function isCalibrated(info: CameraInfo | undefined): info is CameraInfo {
  return info !== undefined && info.k[0]! > 0 && info.k[4]! > 0 && info.width > 0 && info.height > 0;
}

/** The lens for an image of this size, which may have been scaled since the camera was calibrated. */
export function lensOf(info: CameraInfo | undefined, { width, height }: Size): Lens {
  if (!isCalibrated(info)) {
    const focal = width / 2 / Math.tan(USUAL_HORIZONTAL_FOV_RAD / 2);
    return { fx: focal, fy: focal, cx: width / 2, cy: height / 2 };
  }
  const [scaleX, scaleY] = [width / info.width, height / info.height];
  return { fx: info.k[0]! * scaleX, fy: info.k[4]! * scaleY, cx: info.k[2]! * scaleX, cy: info.k[5]! * scaleY };
}

/** The same rays, in the image of another lens at the same place. */
export function throughLens(box: Box, from: Lens, to: Lens): Box {
  const [scaleX, scaleY] = [to.fx / from.fx, to.fy / from.fy];
  return {
    x: (box.x - from.cx) * scaleX + to.cx,
    y: (box.y - from.cy) * scaleY + to.cy,
    width: box.width * scaleX,
    height: box.height * scaleY,
  };
}
