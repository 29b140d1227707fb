import { clamp } from "../../platform/geometry.ts";
import type { Box, Picture } from "../picture.ts";
import type { Size, Tensor } from "./detector.ts";

/** The grey that YOLOX was trained to ignore. */
const PADDING = 114;
const WEIGHT_ONE = 256;

/** For each output pixel along one axis: the byte offsets of its two neighbours in the source, and the second's weight. */
function tapsAlong(start: number, count: number, scale: number, sourceCount: number, strideBytes: number): Int32Array {
  const taps = new Int32Array(3 * count);
  for (let i = 0; i < count; i++) {
    const position = clamp(start + (i + 0.5) / scale - 0.5, 0, sourceCount - 1);
    const before = Math.floor(position);
    taps[3 * i] = before * strideBytes;
    taps[3 * i + 1] = Math.min(before + 1, sourceCount - 1) * strideBytes;
    taps[3 * i + 2] = (position - before) * WEIGHT_ONE;
  }
  return taps;
}

function resampleRow(
  data: Uint8Array,
  above: number,
  below: number,
  down: number,
  columns: Int32Array,
  out: Uint8Array,
  at: number,
): void {
  for (let tap = 0; tap < columns.length; tap += 3) {
    const left = columns[tap]!;
    const right = columns[tap + 1]!;
    const across = columns[tap + 2]!;
    const top = data[above + left]! * (WEIGHT_ONE - across) + data[above + right]! * across;
    const bottom = data[below + left]! * (WEIGHT_ONE - across) + data[below + right]! * across;
    out[at++] = (top * (WEIGHT_ONE - down) + bottom * down + 0x8000) >> 16;
  }
}

/** Crops, scales bilinearly and splits into planes, in one pass. The region lands at the tensor's top left. */
export function resample(picture: Picture, region: Box, scale: number, { width, height }: Size): Tensor {
  const planes = new Uint8Array(3 * width * height).fill(PADDING);
  const rowCount = Math.min(height, Math.round(region.height * scale));
  const columnCount = Math.min(width, Math.round(region.width * scale));
  const rows = tapsAlong(region.y, rowCount, scale, picture.height, picture.rowBytes);
  const columns = tapsAlong(region.x, columnCount, scale, picture.width, picture.pixelBytes);
  const channels = [picture.blue, picture.green, picture.red];
  for (let y = 0; y < rowCount; y++) {
    for (let plane = 0; plane < 3; plane++) {
      const channel = channels[plane]!;
      const at = (plane * height + y) * width;
      resampleRow(
        picture.data,
        rows[3 * y]! + channel,
        rows[3 * y + 1]! + channel,
        rows[3 * y + 2]!,
        columns,
        planes,
        at,
      );
    }
  }
  return { planes, width, height };
}
