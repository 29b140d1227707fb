import type { Point2, Pose2 } from "../../platform/geometry.ts";
import type { DepthGrid } from "./depth-grid.ts";
import type { GroundFrame } from "./ground-frame.ts";
import type { PolarObstacles } from "./polar.ts";

interface Cell extends Point2 {
  heightM: number;
  isDrop: boolean;
  seenAtMs: number;
}

const CELL_M = 0.05;
const LOW_M = 0.2;
/** A low point within a patch of this size from a tall one is a foot or a furniture's base, and goes when that goes. */
const PATCH_M = 0.25;
const FORGET_BEYOND_M = 3;
/** Out of view, a tall thing may well walk off, and a low one seldom does. A drop is never forgotten while it is near. */
const TALL_MEMORY_MS = 2000;
const LOW_MEMORY_MS = 30_000;
/** What turns into a hole this near the camera has come too close to be measured. */
const TOO_NEAR_M = 0.7;

function keyOf(xM: number, yM: number, sizeM: number): number {
  return ((Math.floor(xM / sizeM) & 0x7fff) << 15) | (Math.floor(yM / sizeM) & 0x7fff);
}

/**
 * Obstacles in the odometry frame. A camera cannot see the floor at its feet, nor anything very close, so what it saw
 * on the way there is kept until it is seen to be gone.
 */
export class ObstacleMemory {
  readonly #cells = new Map<number, Cell>();
  #pose: Pose2 = { xM: 0, yM: 0, yawRad: 0 };
  #cos = 1;
  #sin = 0;
  #nowMs = 0;
  #cameraHeightM = 0;

  clear(): void {
    this.#cells.clear();
  }

  beginFrame(pose: Pose2, cameraHeightM: number, nowMs: number): void {
    [this.#pose, this.#cameraHeightM, this.#nowMs] = [pose, cameraHeightM, nowMs];
    [this.#cos, this.#sin] = [Math.cos(pose.yawRad), Math.sin(pose.yawRad)];
  }

  /** Takes a point relative to the base. A cell keeps the one nearest the camera's height, which stays in view longest. */
  add(baseXM: number, baseYM: number, heightM: number, isDrop: boolean): void {
    const xM = this.#pose.xM + this.#cos * baseXM - this.#sin * baseYM;
    const yM = this.#pose.yM + this.#sin * baseXM + this.#cos * baseYM;
    const key = keyOf(xM, yM, CELL_M);
    const cell = this.#cells.get(key);
    const isBetter =
      !cell ||
      cell.seenAtMs !== this.#nowMs ||
      Math.abs(heightM - this.#cameraHeightM) < Math.abs(cell.heightM - this.#cameraHeightM);
    if (isBetter) this.#cells.set(key, { xM, yM, heightM, isDrop, seenAtMs: this.#nowMs });
  }

  /** Forgets what this frame shows to be gone, and hands the rest to `obstacles`. */
  endFrame(grid: DepthGrid, frame: GroundFrame, obstacles: PolarObstacles): void {
    const tallPatches = new Set<number>();
    for (const { xM, yM, heightM, seenAtMs } of this.#cells.values()) {
      if (seenAtMs === this.#nowMs && heightM > LOW_M) tallPatches.add(keyOf(xM, yM, PATCH_M));
    }
    for (const [key, cell] of this.#cells) {
      const x = this.#cos * (cell.xM - this.#pose.xM) + this.#sin * (cell.yM - this.#pose.yM);
      const y = this.#cos * (cell.yM - this.#pose.yM) - this.#sin * (cell.xM - this.#pose.xM);
      const isNew = cell.seenAtMs === this.#nowMs;
      const isKept = isNew ? !isFoot(cell, tallPatches) : this.#mayRemain(cell, x, y, grid, frame);
      if (!isKept) this.#cells.delete(key);
      if (isNew || isKept) obstacles.add(x, y, cell.isDrop);
    }
  }

  #mayRemain(cell: Cell, x: number, y: number, grid: DepthGrid, frame: GroundFrame): boolean {
    if (Math.hypot(x, y) > FORGET_BEYOND_M) return false;
    const optical = frame.toOptical({ x, y, z: cell.heightM });
    const seenM = optical.z > 0 ? grid.depthAlong(optical.x / optical.z, optical.y / optical.z) : undefined;
    // A measurement along its ray either found it again, in a cell of this frame, or shows what is there now.
    if (seenM !== undefined && !Number.isNaN(seenM)) return cell.isDrop && seenM < optical.z - PATCH_M;
    if (cell.isDrop) return seenM === undefined;
    if (seenM !== undefined) return optical.z < TOO_NEAR_M;
    return this.#nowMs - cell.seenAtMs < (cell.heightM > LOW_M ? TALL_MEMORY_MS : LOW_MEMORY_MS);
  }
}

function isFoot({ xM, yM, heightM, isDrop }: Cell, tallPatches: Set<number>): boolean {
  if (isDrop || heightM > LOW_M) return false;
  for (let i = 0; i < 9; i++) {
    if (tallPatches.has(keyOf(xM + ((i % 3) - 1) * PATCH_M, yM + (Math.floor(i / 3) - 1) * PATCH_M, PATCH_M)))
      return true;
  }
  return false;
}
