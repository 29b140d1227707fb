/** The ideal image, before the sensor's noise. */
export class Canvas {
  readonly width: number;
  readonly height: number;
  /** One over the depth in metres, which is linear across a plane. 0 is infinitely far. */
  readonly nearness: Float32Array;
  /** From `packColour`. */
  readonly colours: Int32Array;

  constructor(width: number, height: number) {
    this.width = width;
    this.height = height;
    this.nearness = new Float32Array(width * height);
    this.colours = new Int32Array(width * height);
  }
}

/** Each channel has room above 255, so that highlights are clipped once, by the sensor. */
export const CHANNEL_BITS = 10;

export function packColour(red: number, green: number, blue: number, brightness: number): number {
  return (red * brightness) | ((green * brightness) << CHANNEL_BITS) | ((blue * brightness) << (2 * CHANNEL_BITS));
}

/** A run of pixels in one row, narrowed by conditions that are linear in the column. */
export class Span {
  first = 0;
  last = -1;

  reset(first: number, last: number): void {
    this.first = first;
    this.last = last;
  }

  /** Keeps the columns where `atZero + perColumn * column` is not negative. */
  keepPositive(atZero: number, perColumn: number): void {
    if (this.first > this.last) return;
    if (atZero + perColumn * this.first >= 0) {
      if (atZero + perColumn * this.last < 0) this.last = Math.floor(-atZero / perColumn) | 0;
    } else if (atZero + perColumn * this.last >= 0) {
      this.first = Math.ceil(-atZero / perColumn) | 0;
    } else {
      this.last = -1;
    }
  }

  /** Keeps the columns where `atZero + perColumn * column` is within `half` of zero. */
  keepWithin(atZero: number, perColumn: number, half: number): void {
    this.keepPositive(half + atZero, perColumn);
    this.keepPositive(half - atZero, -perColumn);
  }
}
