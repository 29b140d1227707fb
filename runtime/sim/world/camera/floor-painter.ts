import type { Scene } from "../../scene.ts";
import { type Area, addScaled, length, type Pose, scale, type Vector } from "../geometry.ts";
import { Random } from "../random.ts";
import { type Colour, parseColour, type Shape } from "../shapes.ts";
import { type Canvas, packColour, Span } from "./canvas.ts";
import { depthInDropsM } from "./drops.ts";
import { ShadowMap } from "./shadow-map.ts";
import type { View } from "./view.ts";

/** A covering is a grid of cells, each of its own tone, with seams between them. */
interface Pattern {
  cellXM: number;
  cellYM: number;
  /** How far each row of cells is shifted from the last, in cells. */
  stagger: number;
  toneSpread: number;
  seamDarkness: number;
}

interface Covering {
  pattern: Pattern;
  colour: Colour;
}

/** The camera never rolls, so one image row sees a straight line of floor, all at one depth. */
interface FloorLine {
  firstPixel: number;
  depthM: number;
  start: Vector;
  perColumn: Vector;
  /** The width of floor that one pixel covers. */
  blurM: number;
}

const PATTERNS: Record<Scene["floor"]["pattern"], Pattern> = {
  boards: { cellXM: 1.3, cellYM: 0.14, stagger: 0.37, toneSpread: 0.14, seamDarkness: 0.35 },
  tiles: { cellXM: 0.45, cellYM: 0.45, stagger: 0, toneSpread: 0.05, seamDarkness: 0.4 },
  carpet: { cellXM: 0.012, cellYM: 0.012, stagger: 0.5, toneSpread: 0.08, seamDarkness: 0 },
};
const SEAM_HALF_WIDTH_M = 0.004;
const SHADE_SPACING_M = 0.015;
const TONE_COUNT = 1024;
const PERSON_SHADOW_RADIUS_M = 0.42;
const CEILING_COLOUR: Colour = [240, 238, 233];
const DROP_COLOUR: Colour = [150, 140, 128];
/** Stands in for the horizon, where a level ray meets neither the floor nor the ceiling. */
const FARTHEST_M = 1000;

function coveringOf({ pattern, colour }: Scene["floor"]): Covering {
  return { pattern: PATTERNS[pattern], colour: parseColour(colour) };
}

/** Paints the floor, its drops and the ceiling wherever nothing nearer has been painted. */
export class FloorPainter {
  readonly #scene: Scene;
  readonly #shadows: ShadowMap;
  readonly #covering: Covering;
  readonly #patchesFromTop: { area: Area; covering: Covering }[];
  readonly #tones: Float32Array;
  readonly #personShade: Float32Array;
  readonly #isOverDrop: Uint8Array;
  readonly #span = new Span();

  constructor(scene: Scene, fixtures: Shape[]) {
    const random = new Random(0, "floor");
    this.#scene = scene;
    this.#shadows = new ShadowMap(fixtures);
    this.#covering = coveringOf(scene.floor);
    this.#patchesFromTop = scene.floor_patches.map((area) => ({ area, covering: coveringOf(area) })).reverse();
    this.#tones = Float32Array.from({ length: TONE_COUNT }, () => random.uniform() - 0.5);
    this.#personShade = new Float32Array(scene.camera.width);
    this.#isOverDrop = new Uint8Array(scene.camera.width);
  }

  paint(canvas: Canvas, view: View, people: Pose[]): void {
    const { eye, rays } = view;
    for (let row = 0; row < canvas.height; row++) {
      const ray = addScaled(rays.corner, rays.perRow, row);
      const firstPixel = row * canvas.width;
      if (ray.z >= -eye.z / FARTHEST_M) {
        this.#paintCeiling(
          canvas,
          firstPixel,
          Math.max(1 / FARTHEST_M, ray.z / (this.#scene.ceiling_height_m - eye.z)),
        );
        continue;
      }
      const depthM = eye.z / -ray.z;
      const perColumn = scale(rays.perColumn, depthM);
      const blurM = length(perColumn) * Math.sqrt(Math.max(1, depthM / eye.z));
      const line = { firstPixel, depthM, start: addScaled(eye, ray, depthM), perColumn, blurM };

      this.#shadeUnderPeople(line, people);
      this.#isOverDrop.fill(0);
      // Each layer leaves alone what an earlier one has painted.
      for (const drop of this.#scene.drops) this.#paintDrop(canvas, line, this.#spanOf(line, drop), view, ray);
      for (const { area, covering } of this.#patchesFromTop) {
        this.#paintCovering(canvas, line, this.#spanOf(line, area), covering);
      }
      this.#span.reset(0, canvas.width - 1);
      this.#paintCovering(canvas, line, this.#span, this.#covering);
    }
  }

  #spanOf({ start, perColumn }: FloorLine, area: Area): Span {
    this.#span.reset(0, this.#personShade.length - 1);
    this.#span.keepWithin(start.x - area.x_m, perColumn.x, area.size_x_m / 2);
    this.#span.keepWithin(start.y - area.y_m, perColumn.y, area.size_y_m / 2);
    return this.#span;
  }

  #paintCeiling({ nearness, colours, width }: Canvas, firstPixel: number, rowNearness: number): void {
    const colour = packColour(...CEILING_COLOUR, 0.84 + Math.min(0.16, 0.4 * rowNearness));
    for (let pixel = firstPixel; pixel < firstPixel + width; pixel++) {
      if (nearness[pixel]! >= rowNearness) continue;
      nearness[pixel] = rowNearness;
      colours[pixel] = colour;
    }
  }

  #shadeUnderPeople(line: FloorLine, people: Pose[]): void {
    const { start, perColumn } = line;
    const sizeM = 2 * PERSON_SHADOW_RADIUS_M;
    this.#personShade.fill(1);
    for (const { xM, yM } of people) {
      const { first, last } = this.#spanOf(line, { x_m: xM, y_m: yM, size_x_m: sizeM, size_y_m: sizeM });
      for (let column = first; column <= last; column++) {
        const squaredM2 = (start.x + perColumn.x * column - xM) ** 2 + (start.y + perColumn.y * column - yM) ** 2;
        this.#personShade[column]! *= 1 - 0.35 * Math.max(0, 1 - squaredM2 / PERSON_SHADOW_RADIUS_M ** 2) ** 2;
      }
    }
  }

  #paintDrop(canvas: Canvas, line: FloorLine, { first, last }: Span, view: View, rowRay: Vector): void {
    for (let column = first; column <= last; column++) {
      const pixel = line.firstPixel + column;
      const ray = addScaled(rowRay, view.rays.perColumn, column);
      const depthM = depthInDropsM(this.#scene.drops, view.eye, ray, line.depthM);
      this.#isOverDrop[column] = 1;
      if (depthM * canvas.nearness[pixel]! >= 1) continue;
      const belowFloorM = -(view.eye.z + ray.z * depthM);
      canvas.nearness[pixel] = 1 / depthM;
      canvas.colours[pixel] = packColour(...DROP_COLOUR, 0.3 + 0.6 * Math.exp(-2 * belowFloorM));
    }
  }

  #paintCovering(canvas: Canvas, line: FloorLine, { first, last }: Span, { pattern, colour }: Covering): void {
    const { nearness, colours } = canvas;
    const { firstPixel, blurM } = line;
    const { x: startXM, y: startYM } = line.start;
    const { x: stepXM, y: stepYM } = line.perColumn;
    const { cellXM, cellYM, stagger } = pattern;
    const [red, green, blue] = colour;
    const rowNearness = Math.fround(1 / line.depthM);
    // Detail finer than a pixel fades rather than shimmers.
    const seamM = Math.max(SEAM_HALF_WIDTH_M, blurM);
    const seamDarkness = (pattern.seamDarkness * SEAM_HALF_WIDTH_M) / seamM;
    const toneSpread = pattern.toneSpread * Math.min(1, cellYM / blurM);
    const cellsPerXM = 1 / cellXM;
    const cellsPerYM = 1 / cellYM;
    const seamsPerCellX = cellXM / seamM;
    const seamsPerCellY = cellYM / seamM;
    const tones = this.#tones;
    const shadows = this.#shadows;
    const personShade = this.#personShade;
    const isOverDrop = this.#isOverDrop;
    // Shadows are soft, so neighbouring pixels share a look-up.
    const columnsPerShade = Math.ceil(SHADE_SPACING_M / length(line.perColumn)) | 0;
    let shadeExpiresAt = 0;
    let shade = 1;

    for (let column = first; column <= last; column++) {
      if (nearness[firstPixel + column]! >= rowNearness || isOverDrop[column]) continue;
      const xM = startXM + stepXM * column;
      const yM = startYM + stepYM * column;
      const across = yM * cellsPerYM;
      const cellRow = Math.floor(across);
      const along = xM * cellsPerXM + cellRow * stagger;
      const cellColumn = Math.floor(along);
      let brightness = 1 + toneSpread * tones[((cellRow | 0) * 131 + (cellColumn | 0) * 17) & (TONE_COUNT - 1)]!;
      const fromLongSeam = (0.5 - Math.abs(across - cellRow - 0.5)) * seamsPerCellY;
      const fromShortSeam = (0.5 - Math.abs(along - cellColumn - 0.5)) * seamsPerCellX;
      if (fromLongSeam < 1) brightness -= seamDarkness * (1 - fromLongSeam);
      else if (fromShortSeam < 1) brightness -= seamDarkness * (1 - fromShortSeam);
      if (column >= shadeExpiresAt) {
        shade = shadows.brightnessAt(xM, yM);
        shadeExpiresAt = column + columnsPerShade;
      }
      brightness *= shade * personShade[column]!;
      nearness[firstPixel + column] = rowNearness;
      colours[firstPixel + column] = packColour(red, green, blue, brightness);
    }
  }
}
