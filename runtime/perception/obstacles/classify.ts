import type { Footprint } from "../../config/schema.ts";
import { clearanceM } from "../../control/footprint.ts";
import { COLUMNS, type DepthGrid, ROWS } from "./depth-grid.ts";
import type { GroundFrame } from "./ground-frame.ts";

export interface Thresholds {
  /** How far from the floor a point may be at no range, and still be floor. */
  floorToleranceM: number;
  maxRangeM: number;
  holesAreDrops: boolean;
}

export type PointSink = (xM: number, yM: number, heightM: number, isDrop: boolean) => void;

const KIND = { harmless: 0, solid: 1, belowFloor: 2, holeInFloor: 3 } as const;
/** Noise and any error in the floor's tilt both grow with range. */
const TOLERANCE_PER_M = 0.02;
/** Nearer than this, or at the image's sides, a stereo camera has holes whatever is there. */
const MIN_MEASURABLE_M = 0.45;
const BLIND_COLUMNS = 8;
/** A hole of this many samples across and down is missing floor. Smaller ones are every camera's glints and shadows. */
const VOID = { columns: 9, rows: 5 };
const NEIGHBOURS = [-1, 1, -COLUMNS, COLUMNS, -2, 2, -2 * COLUMNS, 2 * COLUMNS];

/** Sorts a depth grid into floor, things on it and gaps in it. */
export class DepthClassifier {
  readonly #kinds = new Uint8Array(COLUMNS * ROWS);
  /** For each sample, the depth at which the trouble is: for a gap, where the floor should have been. */
  readonly #depthsM = new Float32Array(COLUMNS * ROWS);
  readonly #voidRows = new Uint8Array(COLUMNS);

  constructor(private readonly footprint: Footprint) {}

  classify(grid: DepthGrid, frame: GroundFrame, thresholds: Thresholds, sink: PointSink): void {
    this.#label(grid, frame, thresholds);
    const emit = (row: number, column: number): void => {
      const z = this.#depthsM[row * COLUMNS + column]!;
      const point = frame.toBase({ x: grid.rights[column]! * z, y: grid.downs[row]! * z, z });
      const isDrop = this.#kinds[row * COLUMNS + column] !== KIND.solid;
      if (clearanceM(this.footprint, point.x, point.y) > 0) sink(point.x, point.y, point.z, isDrop);
    };
    this.#emitMeasured(emit);
    if (thresholds.holesAreDrops) this.#emitVoids(emit);
  }

  #label(grid: DepthGrid, { up, camera }: GroundFrame, { floorToleranceM, maxRangeM }: Thresholds): void {
    this.#kinds.fill(KIND.harmless);
    for (let row = 0, index = 0; row < ROWS; row++) {
      for (let column = 0; column < COLUMNS; column++, index++) {
        const rise = up.x * grid.rights[column]! + up.y * grid.downs[row]! + up.z;
        const depthM = grid.depthsM[index]!;
        const heightM = camera.z + rise * depthM;
        const toleranceM = floorToleranceM + TOLERANCE_PER_M * depthM;
        if (heightM > toleranceM) {
          if (depthM < maxRangeM && heightM < this.footprint.height_m) this.#kinds[index] = KIND.solid;
          this.#depthsM[index] = depthM;
          continue;
        }
        const floorDepthM = -camera.z / rise;
        if (!(floorDepthM > MIN_MEASURABLE_M && floorDepthM < maxRangeM)) continue;
        this.#depthsM[index] = floorDepthM;
        if (heightM < -toleranceM) this.#kinds[index] = KIND.belowFloor;
        else if (Number.isNaN(depthM)) this.#kinds[index] = KIND.holeInFloor;
      }
    }
  }

  /** A stray pixel is no obstacle: a sample counts when two of its neighbours agree with it. */
  #emitMeasured(emit: (row: number, column: number) => void): void {
    const [kinds, depthsM] = [this.#kinds, this.#depthsM];
    for (let row = 0, index = 0; row < ROWS; row++) {
      for (let column = 0; column < COLUMNS; column++, index++) {
        const kind = kinds[index];
        if (kind !== KIND.solid && kind !== KIND.belowFloor) continue;
        let agreeing = 0;
        for (let i = 0; i < NEIGHBOURS.length && agreeing < 2; i++) {
          const other = index + NEIGHBOURS[i]!;
          if (kinds[other] === kind && Math.abs(depthsM[other]! - depthsM[index]!) < 0.05 + 0.05 * depthsM[index]!)
            agreeing++;
        }
        if (agreeing === 2) emit(row, column);
      }
    }
  }

  /** Emits the near edge of each large hole: the bottom row of every window of holes. */
  #emitVoids(emit: (row: number, column: number) => void): void {
    this.#voidRows.fill(0);
    for (let row = 0; row < ROWS; row++) {
      for (let column = BLIND_COLUMNS, run = 0; column < COLUMNS - BLIND_COLUMNS; column++) {
        this.#voidRows[column] =
          this.#kinds[row * COLUMNS + column] === KIND.holeInFloor ? this.#voidRows[column]! + 1 : 0;
        run = this.#voidRows[column]! >= VOID.rows ? run + 1 : 0;
        if (run < VOID.columns) continue;
        for (let back = run === VOID.columns ? run - 1 : 0; back >= 0; back--) emit(row, column - back);
      }
    }
  }
}
