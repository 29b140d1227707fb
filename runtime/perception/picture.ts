import { PonsError } from "../platform/errors.ts";
import type { Image } from "../ros/messages.ts";

export const MAX_PIXELS = 4096 * 4096;

export interface Box {
  x: number;
  y: number;
  width: number;
  height: number;
}

/** Where each colour's byte is within a pixel. */
interface PixelLayout {
  pixelBytes: number;
  red: number;
  green: number;
  blue: number;
}

/** Eight-bit pixels, read where they lie: a camera's frame needs no conversion. */
export interface Picture extends PixelLayout {
  data: Uint8Array;
  width: number;
  height: number;
  rowBytes: number;
}

const RGB: PixelLayout = { pixelBytes: 3, red: 0, green: 1, blue: 2 };
const BGR: PixelLayout = { pixelBytes: 3, red: 2, green: 1, blue: 0 };
const LAYOUTS = new Map<string, PixelLayout>([
  ["rgb8", RGB],
  ["bgr8", BGR],
  ["rgba8", { ...RGB, pixelBytes: 4 }],
  ["bgra8", { ...BGR, pixelBytes: 4 }],
  ["mono8", { pixelBytes: 1, red: 0, green: 0, blue: 0 }],
]);

export function rgbPicture(data: Uint8Array, width: number, height: number): Picture {
  return { data, width, height, rowBytes: 3 * width, ...RGB };
}

export function wholeOf({ width, height }: { width: number; height: number }): Box {
  return { x: 0, y: 0, width, height };
}

export function checkImageSize({ width, height, step, data, encoding }: Image, pixelBytes: number): void {
  const refuse = (fault: string): PonsError =>
    new PonsError("bad_image", `The ${width}x${height} ${encoding} image ${fault}.`);
  if (width * height === 0 || width * height > MAX_PIXELS)
    throw refuse(`is outside the limit of 1 to ${MAX_PIXELS} pixels`);
  if (step < width * pixelBytes)
    throw refuse(`has a step of ${step}, less than the ${width * pixelBytes} bytes of a row`);
  if (data.length < step * height) throw refuse(`has ${data.length} bytes of data, and needs ${step * height}`);
}

export function pictureOfImage(image: Image): Picture {
  const layout = LAYOUTS.get(image.encoding);
  if (!layout) {
    const known = [...LAYOUTS.keys()].join(", ");
    throw new PonsError(
      "bad_image",
      `Pons cannot read the encoding "${image.encoding}". It reads ${known}, JPEG and PNG.`,
    );
  }
  checkImageSize(image, layout.pixelBytes);
  return { data: image.data, width: image.width, height: image.height, rowBytes: image.step, ...layout };
}

export function toPackedRgb({ data, width, height, rowBytes, pixelBytes, red, green, blue }: Picture): Buffer {
  const rgb = Buffer.allocUnsafe(3 * width * height);
  for (let y = 0, out = 0; y < height; y++) {
    for (let x = 0, pixel = y * rowBytes; x < width; x++, pixel += pixelBytes) {
      rgb[out++] = data[pixel + red]!;
      rgb[out++] = data[pixel + green]!;
      rgb[out++] = data[pixel + blue]!;
    }
  }
  return rgb;
}

export function overlapArea(a: Box, b: Box): number {
  const width = Math.min(a.x + a.width, b.x + b.width) - Math.max(a.x, b.x);
  const height = Math.min(a.y + a.height, b.y + b.height) - Math.max(a.y, b.y);
  return Math.max(0, width) * Math.max(0, height);
}

export function intersectionOverUnion(a: Box, b: Box): number {
  const shared = overlapArea(a, b);
  return shared / (a.width * a.height + b.width * b.height - shared);
}
