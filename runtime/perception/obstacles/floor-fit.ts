import type { Vector3 } from "../../ros/messages.ts";
import { COLUMNS, type DepthGrid, ROWS } from "./depth-grid.ts";

/** The floor in the optical frame: a point's height above it is `up · point + heightM`. */
export interface Plane {
  up: Vector3;
  heightM: number;
}

/** What is believed of the floor before looking, and how far off that may be. */
export interface Expectation extends Plane {
  slackRad: number;
  slackM: number;
}

const MAX_DEPTH_M = 4;
const INLIER_M = 0.025;
const MIN_INLIERS = 120;
/** A floor reaches this far in both directions. The foot of a wall, or the edge of a shelf, does not. */
const MIN_SPREAD_M = 0.05;
const TRIALS = 150;
const STRIDE = 3;

export function dot(a: Vector3, b: Vector3): number {
  return a.x * b.x + a.y * b.y + a.z * b.z;
}

export function cross(a: Vector3, b: Vector3): Vector3 {
  return { x: a.y * b.z - a.z * b.y, y: a.z * b.x - a.x * b.z, z: a.x * b.y - a.y * b.x };
}

export function unit({ x, y, z }: Vector3): Vector3 {
  const length = Math.hypot(x, y, z);
  return { x: x / length, y: y / length, z: z / length };
}

function minus(a: Vector3, b: Vector3): Vector3 {
  return { x: a.x - b.x, y: a.y - b.y, z: a.z - b.z };
}

function pointsOf(grid: DepthGrid, stride: number): Vector3[] {
  const points: Vector3[] = [];
  for (let index = 0; index < COLUMNS * ROWS; index += stride) {
    const z = grid.depthsM[index]!;
    if (z < MAX_DEPTH_M)
      points.push({ x: grid.rights[index % COLUMNS]! * z, y: grid.downs[Math.floor(index / COLUMNS)]! * z, z });
  }
  return points;
}

function isOn(plane: Plane, point: Vector3): boolean {
  return Math.abs(dot(plane.up, point) + plane.heightM) < INLIER_M;
}

function isExpected({ up, heightM }: Plane, expected: Expectation): boolean {
  return (
    heightM > 0.03 &&
    Math.abs(heightM - expected.heightM) <= expected.slackM &&
    dot(up, expected.up) >= Math.cos(expected.slackRad)
  );
}

/** The least-squares plane y = a·x + b·z + c through the points, if they are enough and spread enough. */
function fitPlane(points: Vector3[]): Plane | undefined {
  if (points.length < MIN_INLIERS) return undefined;
  const mean = (of: (point: Vector3) => number): number =>
    points.reduce((sum, point) => sum + of(point), 0) / points.length;
  const centre = { x: mean(({ x }) => x), y: mean(({ y }) => y), z: mean(({ z }) => z) };
  const covariance = (a: keyof Vector3, b: keyof Vector3): number =>
    mean((point) => (point[a] - centre[a]) * (point[b] - centre[b]));
  const [xx, xz, zz] = [covariance("x", "x"), covariance("x", "z"), covariance("z", "z")];
  const [xy, zy] = [covariance("x", "y"), covariance("z", "y")];
  const determinant = xx * zz - xz * xz;
  if (determinant / (xx + zz) < MIN_SPREAD_M ** 2) return undefined;
  const up = unit({ x: (xy * zz - zy * xz) / determinant, y: -1, z: (zy * xx - xy * xz) / determinant });
  return { up, heightM: -dot(up, centre) };
}

/** Finds the floor by RANSAC. Points that lie under a plane count against it, so that a table top loses to the floor. */
export function findFloor(grid: DepthGrid, expected: Expectation, random: () => number): Plane | undefined {
  const points = pointsOf(grid, STRIDE);
  const low = points.slice(points.length >> 1);
  if (low.length < MIN_INLIERS) return undefined;
  const pick = (): Vector3 => low[Math.floor(random() * low.length)]!;
  let best = { score: 0, inliers: [] as Vector3[] };
  for (let trial = 0; trial < TRIALS; trial++) {
    const corner = pick();
    const normal = unit(cross(minus(pick(), corner), minus(pick(), corner)));
    const up = dot(normal, corner) < 0 ? normal : { x: -normal.x, y: -normal.y, z: -normal.z };
    const plane = { up, heightM: -dot(up, corner) };
    if (!isExpected(plane, expected)) continue;
    const inliers = points.filter((point) => isOn(plane, point));
    const score = inliers.length - points.filter((point) => dot(up, point) + plane.heightM < -4 * INLIER_M).length;
    if (score > best.score) best = { score, inliers };
  }
  const floor = fitPlane(best.inliers);
  return floor && isExpected(floor, expected) ? floor : undefined;
}

/** Fits the floor again near where it was, as the base rocks or its load changes. */
export function refineFloor(grid: DepthGrid, last: Plane, expected: Expectation): Plane {
  const floor = fitPlane(pointsOf(grid, STRIDE).filter((point) => isOn(last, point)));
  return floor && isExpected(floor, expected) ? floor : last;
}
