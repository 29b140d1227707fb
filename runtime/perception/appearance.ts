import type { Box, Picture } from "./picture.ts";

/** A histogram of the colours of a person's clothes. */
export type Appearance = Float32Array;

const COLUMNS = 10;
const ROWS = 24;
/** Hue and saturation are binned as two colour differences over brightness, which changes of light disturb least. */
const CHROMA_BINS = 5;
const CHROMA_SPAN = 0.5;
const LIGHTNESS_BINS = 3;

/** Splits a sample between the two nearest of `bins`, so that a small change of colour moves little weight. */
function softBin(share: number, bins: number): [index: number, upperWeight: number] {
  const position = Math.min(Math.max(share, 0), 0.999) * (bins - 1);
  return [Math.floor(position), position % 1];
}

export function describeAppearance(picture: Picture, box: Box): Appearance {
  const histogram = new Float32Array(CHROMA_BINS * CHROMA_BINS * LIGHTNESS_BINS);
  for (let row = 0; row < ROWS; row++) {
    const y = Math.floor(box.y + box.height * (0.15 + (0.7 * row) / ROWS));
    for (let column = 0; column < COLUMNS; column++) {
      const x = Math.floor(box.x + box.width * (0.3 + (0.4 * column) / COLUMNS));
      const pixel = y * picture.rowBytes + x * picture.pixelBytes;
      const red = picture.data[pixel + picture.red]!;
      const green = picture.data[pixel + picture.green]!;
      const blue = picture.data[pixel + picture.blue]!;
      // The offset keeps the noise of near-black pixels from reading as colour.
      const sum = red + green + blue + 60;
      const [u, uWeight] = softBin(0.5 + (red - green) / sum / CHROMA_SPAN, CHROMA_BINS);
      const [v, vWeight] = softBin(0.5 + (blue - green) / sum / CHROMA_SPAN, CHROMA_BINS);
      const [w, wWeight] = softBin((red + green + blue) / 765, LIGHTNESS_BINS);
      for (let corner = 0; corner < 8; corner++) {
        const [du, dv, dw] = [corner & 1, (corner >> 1) & 1, corner >> 2];
        const weight = (du ? uWeight : 1 - uWeight) * (dv ? vWeight : 1 - vWeight) * (dw ? wWeight : 1 - wWeight);
        histogram[((u + du) * CHROMA_BINS + v + dv) * LIGHTNESS_BINS + w + dw]! += weight / (ROWS * COLUMNS);
      }
    }
  }
  return histogram;
}

/** The Bhattacharyya coefficient: 1 for the same colours, 0 for none in common. */
export function similarity(a: Appearance, b: Appearance): number {
  return a.reduce((sum, share, bin) => sum + Math.sqrt(share * b[bin]!), 0);
}

export function blendInto(memory: Appearance, seen: Appearance, weight: number): void {
  for (let bin = 0; bin < memory.length; bin++) memory[bin]! += weight * (seen[bin]! - memory[bin]!);
}
