import type { Scene } from "../../scene.ts";
import { Random } from "../random.ts";
import { type Canvas, CHANNEL_BITS } from "./canvas.ts";

/** Fresh noise for every pixel is too slow, so each row reads a table from a random place among this many. */
const NOISE_OFFSETS = 16_384;
const CHANNEL_MASK = (1 << CHANNEL_BITS) - 1;

/** Turns the ideal image into what a real colour and depth camera would report. */
export class Sensor {
  readonly #settings: Scene["camera"];
  readonly #colourRandom: Random;
  readonly #depthRandom: Random;
  readonly #holeRandom: Random;
  readonly #exposure: Int16Array;
  readonly #grain: Int16Array;
  readonly #depthErrorAt1mM: Float32Array;

  constructor({ camera, seed, light_level }: Scene) {
    const noise = { length: NOISE_OFFSETS + camera.width };
    this.#settings = camera;
    this.#colourRandom = new Random(seed, "colour");
    this.#depthRandom = new Random(seed, "depth");
    this.#holeRandom = new Random(seed, "holes");
    this.#exposure = Int16Array.from({ length: CHANNEL_MASK + 1 }, (_, level) => Math.round(level * light_level));
    this.#grain = Int16Array.from(noise, () => Math.round(camera.colour_noise * this.#colourRandom.normal()));
    this.#depthErrorAt1mM = Float32Array.from(noise, () => camera.depth_noise_at_1m_m * this.#depthRandom.normal());
  }

  readColour({ colours, width, height }: Canvas, rgb: Uint8Array): void {
    const clipped = new Uint8ClampedArray(rgb.buffer, rgb.byteOffset, rgb.length);
    const exposure = this.#exposure;
    const grains = this.#grain;
    for (let row = 0; row < height; row++) {
      const toNoise = this.#colourRandom.integerBelow(NOISE_OFFSETS) - row * width;
      for (let pixel = row * width, end = pixel + width; pixel < end; pixel++) {
        const colour = colours[pixel]!;
        const grain = grains[pixel + toNoise]!;
        clipped[3 * pixel] = exposure[colour & CHANNEL_MASK]! + grain;
        clipped[3 * pixel + 1] = exposure[(colour >> CHANNEL_BITS) & CHANNEL_MASK]! + grain;
        clipped[3 * pixel + 2] = exposure[(colour >> (2 * CHANNEL_BITS)) & CHANNEL_MASK]! + grain;
      }
    }
  }

  readDepth({ nearness, width, height }: Canvas, depthMm: Uint16Array): void {
    const { min_range_m, max_range_m } = this.#settings;
    const errors = this.#depthErrorAt1mM;
    for (let row = 0; row < height; row++) {
      const toNoise = this.#depthRandom.integerBelow(NOISE_OFFSETS) - row * width;
      for (let pixel = row * width, end = pixel + width; pixel < end; pixel++) {
        // As in a stereo camera, the error grows with the square of the range.
        const trueM = 1 / nearness[pixel]!;
        const measuredM = trueM + errors[pixel + toNoise]! * trueM * trueM;
        const isInRange = trueM <= max_range_m && measuredM >= min_range_m && measuredM <= max_range_m;
        depthMm[pixel] = isInRange ? (measuredM * 1000 + 0.5) | 0 : 0;
      }
    }
    this.#punchHoles(depthMm);
  }

  #punchHoles(depthMm: Uint16Array): void {
    const { hole_share } = this.#settings;
    if (hole_share === 0) return;
    // The gaps between independent holes are geometric, which takes one random number a hole and not one a pixel.
    const gap = (): number => Math.floor(Math.log(1 - this.#holeRandom.uniform()) / Math.log1p(-hole_share));
    for (let pixel = gap(); pixel < depthMm.length; pixel += 1 + gap()) depthMm[pixel] = 0;
  }
}
