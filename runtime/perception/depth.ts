import { PonsError } from "../platform/errors.ts";
import type { Image } from "../ros/messages.ts";
import { type Box, checkImageSize } from "./picture.ts";

const MAX_RANGE_M = 40;
const PIXEL_BYTES = new Map([
  ["16UC1", 2],
  ["mono16", 2],
  ["32FC1", 4],
]);

/** A depth image in either of ROS's forms: 16-bit millimetres or 32-bit metres. */
export class DepthImage {
  readonly width: number;
  readonly height: number;
  readonly #view: DataView;
  readonly #rowBytes: number;
  readonly #isFloat: boolean;
  readonly #isLittleEndian: boolean;

  constructor(image: Image) {
    const pixelBytes = PIXEL_BYTES.get(image.encoding);
    if (!pixelBytes) {
      const known = [...PIXEL_BYTES.keys()].join(", ");
      throw new PonsError("bad_image", `"${image.encoding}" is not a depth encoding. Pons reads ${known}.`);
    }
    checkImageSize(image, pixelBytes);
    this.width = image.width;
    this.height = image.height;
    this.#view = new DataView(image.data.buffer, image.data.byteOffset, image.data.length);
    this.#rowBytes = image.step;
    this.#isFloat = pixelBytes === 4;
    this.#isLittleEndian = !image.is_bigendian;
  }

  /** NaN where the sensor measured nothing. A hole is never a distance. */
  metresAt(x: number, y: number): number {
    const depthM = this.#isFloat
      ? this.#view.getFloat32(y * this.#rowBytes + 4 * x, this.#isLittleEndian)
      : this.#view.getUint16(y * this.#rowBytes + 2 * x, this.#isLittleEndian) / 1000;
    return depthM > 0 && depthM <= MAX_RANGE_M ? depthM : Number.NaN;
  }
}

export interface DepthSamples {
  /** The valid ones, nearest first. */
  sortedM: Float32Array;
  validShare: number;
}

/** Reads a region on a grid of at most `side` by `side` pixels. What lies outside the image counts as a hole. */
export function sampleDepth(depth: DepthImage, region: Box, side: number): DepthSamples {
  const columns = Math.min(side, Math.ceil(region.width));
  const rows = Math.min(side, Math.ceil(region.height));
  const valid = new Float32Array(columns * rows);
  let count = 0;
  for (let row = 0; row < rows; row++) {
    const y = Math.floor(region.y + ((row + 0.5) * region.height) / rows);
    for (let column = 0; column < columns; column++) {
      const x = Math.floor(region.x + ((column + 0.5) * region.width) / columns);
      const depthM = x >= 0 && y >= 0 && x < depth.width && y < depth.height ? depth.metresAt(x, y) : Number.NaN;
      if (!Number.isNaN(depthM)) valid[count++] = depthM;
    }
  }
  return { sortedM: valid.subarray(0, count).sort(), validShare: count / valid.length };
}

export function quantile({ sortedM }: DepthSamples, share: number): number {
  return sortedM[Math.floor(share * (sortedM.length - 1))] ?? Number.NaN;
}

/** Part of a box, given as shares of its width and height. */
export function partOf(box: Box, left: number, top: number, right: number, bottom: number): Box {
  return {
    x: box.x + left * box.width,
    y: box.y + top * box.height,
    width: (right - left) * box.width,
    height: (bottom - top) * box.height,
  };
}
