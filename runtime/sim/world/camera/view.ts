import type { Scene } from "../../scene.ts";
import { addScaled, dot, type Pose, rotateAboutZ, scale, subtract, type Vector, vector } from "../geometry.ts";

export interface Intrinsics {
  width: number;
  height: number;
  fx: number;
  fy: number;
  cx: number;
  cy: number;
}

/** The rays of an image: pixel (column, row) looks along corner + column * perColumn + row * perRow. */
export interface Rays {
  corner: Vector;
  perColumn: Vector;
  perRow: Vector;
}

/** Pixels from the first to the last, both included. */
export interface ScreenBounds {
  firstColumn: number;
  lastColumn: number;
  firstRow: number;
  lastRow: number;
  nearestM: number;
}

export interface Sphere {
  centre: Vector;
  radiusM: number;
}

const NEAR_PLANE_M = 0.01;

export function intrinsicsOf({ width, height, horizontal_fov_rad }: Scene["camera"]): Intrinsics {
  const focalLength = width / 2 / Math.tan(horizontal_fov_rad / 2);
  return { width, height, fx: focalLength, fy: focalLength, cx: (width - 1) / 2, cy: (height - 1) / 2 };
}

export function mapRays({ corner, perColumn, perRow }: Rays, linearMap: (direction: Vector) => Vector): Rays {
  return { corner: linearMap(corner), perColumn: linearMap(perColumn), perRow: linearMap(perRow) };
}

/** A pinhole camera at one pose. Each ray is one metre long on the optical axis, so its multiples are depths. */
export class View {
  readonly eye: Vector;
  readonly forward: Vector;
  readonly right: Vector;
  readonly down: Vector;
  readonly rays: Rays;
  readonly #intrinsics: Intrinsics;

  constructor(intrinsics: Intrinsics, mount: Scene["camera"], base: Pose) {
    const { fx, fy, cx, cy } = intrinsics;
    const cos = Math.cos(mount.pitch_rad);
    const sin = Math.sin(mount.pitch_rad);
    this.#intrinsics = intrinsics;
    this.eye = addScaled(
      vector(base.xM, base.yM, mount.height_m),
      rotateAboutZ(vector(1, 0, 0), base.yawRad),
      mount.x_m,
    );
    this.forward = rotateAboutZ(vector(cos, 0, -sin), base.yawRad);
    this.right = rotateAboutZ(vector(0, -1, 0), base.yawRad);
    this.down = rotateAboutZ(vector(-sin, 0, -cos), base.yawRad);
    const perColumn = scale(this.right, 1 / fx);
    const perRow = scale(this.down, 1 / fy);
    this.rays = { corner: addScaled(addScaled(this.forward, perColumn, -cx), perRow, -cy), perColumn, perRow };
  }

  /** The pixels that the hull of some spheres may cover, or undefined if it is out of view. */
  boundsOf(spheres: Sphere[]): ScreenBounds | undefined {
    const { width, height, fx, fy, cx, cy } = this.#intrinsics;
    const offsets = spheres.map(({ centre, radiusM }) => ({ centre: subtract(centre, this.eye), radiusM }));
    let nearestM = Infinity;
    let farthestM = -Infinity;
    for (const { centre, radiusM } of offsets) {
      nearestM = Math.min(nearestM, dot(centre, this.forward) - radiusM);
      farthestM = Math.max(farthestM, dot(centre, this.forward) + radiusM);
    }
    if (farthestM < NEAR_PLANE_M) return undefined;

    // A hull that crosses the near plane has no finite projection, so any part of it may be at any of its depths.
    const isCut = nearestM < NEAR_PLANE_M;
    const greatestSlope = (axis: Vector, sign: number): number => {
      let slope = -Infinity;
      for (const { centre, radiusM } of offsets) {
        const reachM = sign * dot(centre, axis) + radiusM;
        const depthM = dot(centre, this.forward);
        const nearM = isCut ? NEAR_PLANE_M : depthM - radiusM;
        const farM = isCut ? farthestM : depthM + radiusM;
        slope = Math.max(slope, reachM / (reachM > 0 ? nearM : farM));
      }
      return slope;
    };
    const firstColumn = Math.max(0, Math.ceil(cx - fx * greatestSlope(this.right, -1))) | 0;
    const lastColumn = Math.min(width - 1, Math.floor(cx + fx * greatestSlope(this.right, 1))) | 0;
    if (firstColumn > lastColumn) return undefined;
    const firstRow = Math.max(0, Math.ceil(cy - fy * greatestSlope(this.down, -1))) | 0;
    const lastRow = Math.min(height - 1, Math.floor(cy + fy * greatestSlope(this.down, 1))) | 0;
    if (firstRow > lastRow) return undefined;
    return { firstColumn, lastColumn, firstRow, lastRow, nearestM: Math.max(NEAR_PLANE_M, nearestM) };
  }
}
