import { distanceToFootprintM, footprintOfBox } from "../footprint.ts";
import type { Shape } from "../shapes.ts";

const REACH_M = 0.35;
const FINEST_CELL_M = 0.02;
const MOST_CELLS_A_SIDE = 1024;
const HIGHEST_CASTER_M = 0.9;

/** How much the walls and the furniture darken the floor around and beneath them. */
export class ShadowMap {
  readonly #leastXM: number;
  readonly #leastYM: number;
  readonly #cellsPerM: number;
  readonly #columns: number;
  readonly #rows: number;
  readonly #darkness: Uint8Array;

  constructor(shapes: Shape[]) {
    const casters = shapes
      .filter((shape) => shape.kind === "box")
      .filter(({ centre, halfSize }) => centre.z - halfSize.z < HIGHEST_CASTER_M)
      .map((box) => {
        const footprint = footprintOfBox(box);
        const { cosYaw, sinYaw, halfXM, halfYM } = footprint;
        const bulk = Math.min(1, Math.max(halfXM, halfYM) / 0.2);
        const closeness = 1 - (0.5 * (box.centre.z - box.halfSize.z)) / HIGHEST_CASTER_M;
        return {
          footprint,
          darkness: 90 * bulk * closeness,
          reachXM: Math.abs(cosYaw) * halfXM + Math.abs(sinYaw) * halfYM + REACH_M,
          reachYM: Math.abs(sinYaw) * halfXM + Math.abs(cosYaw) * halfYM + REACH_M,
        };
      });
    const xsM = casters.flatMap(({ footprint, reachXM }) => [footprint.xM - reachXM, footprint.xM + reachXM]);
    const ysM = casters.flatMap(({ footprint, reachYM }) => [footprint.yM - reachYM, footprint.yM + reachYM]);
    this.#leastXM = xsM.reduce((least, xM) => Math.min(least, xM), 0);
    this.#leastYM = ysM.reduce((least, yM) => Math.min(least, yM), 0);
    const sizeXM = xsM.reduce((most, xM) => Math.max(most, xM), 0) - this.#leastXM;
    const sizeYM = ysM.reduce((most, yM) => Math.max(most, yM), 0) - this.#leastYM;
    this.#cellsPerM = Math.min(1 / FINEST_CELL_M, MOST_CELLS_A_SIDE / Math.max(sizeXM, sizeYM));
    this.#columns = Math.ceil(sizeXM * this.#cellsPerM) + 1;
    this.#rows = Math.ceil(sizeYM * this.#cellsPerM) + 1;
    this.#darkness = new Uint8Array(this.#columns * this.#rows);

    for (const { footprint, darkness, reachXM, reachYM } of casters) {
      const lastRow = this.#rowAt(footprint.yM + reachYM);
      const lastColumn = this.#columnAt(footprint.xM + reachXM);
      for (let row = this.#rowAt(footprint.yM - reachYM); row <= lastRow; row++) {
        const yM = this.#leastYM + (row + 0.5) / this.#cellsPerM;
        for (let column = this.#columnAt(footprint.xM - reachXM); column <= lastColumn; column++) {
          const distanceM = distanceToFootprintM(footprint, this.#leastXM + (column + 0.5) / this.#cellsPerM, yM);
          const share = Math.max(0, 1 - Math.max(0, distanceM) / REACH_M);
          const cell = row * this.#columns + column;
          this.#darkness[cell] = Math.max(this.#darkness[cell]!, darkness * share * share);
        }
      }
    }
  }

  brightnessAt(xM: number, yM: number): number {
    const column = this.#columnAt(xM);
    const row = this.#rowAt(yM);
    if (column < 0 || row < 0 || column >= this.#columns || row >= this.#rows) return 1;
    return 1 - this.#darkness[row * this.#columns + column]! / 256;
  }

  #columnAt(xM: number): number {
    return ((xM - this.#leastXM) * this.#cellsPerM) | 0;
  }

  #rowAt(yM: number): number {
    return ((yM - this.#leastYM) * this.#cellsPerM) | 0;
  }
}
