import type { Config } from "../../config/schema.ts";
import type { Pose2 } from "../../platform/geometry.ts";
import { invert, OPTICAL_TO_BODY, rotate, type Transform } from "../../ros/transform.ts";
import type { DepthImage } from "../depth.ts";
import type { Lens } from "../lens.ts";
import { DepthClassifier } from "./classify.ts";
import { COLUMNS, DepthGrid } from "./depth-grid.ts";
import { type Expectation, findFloor, type Plane, refineFloor } from "./floor-fit.ts";
import { GroundFrame } from "./ground-frame.ts";
import { ObstacleMemory } from "./memory.ts";
import { type Coverage, coverageOf, type PolarObstacles } from "./polar.ts";

export interface DepthShot {
  image: DepthImage;
  lens: Lens;
  /** From TF, when it tells. */
  mount?: Transform;
  pose: Pose2;
  nowMs: number;
}

const MIN_VALID_SHARE = 0.05;
const MAX_RANGE_M = 2.5;
const FLOOR_TOLERANCE_M = 0.035;
/** Until the floor has been seen, it may be this far from where it is assumed to be. */
const UNSEEN_FLOOR_TOLERANCE_M = 0.15;
/** With no TF and no floor in view, what is no further below the camera than this, less the tolerance, is solid. */
const ASSUMED_HEIGHT_M = 0.3;
const FLOOR_FIT_PERIOD_MS = 500;
/** Once found, the floor may only shift this much: stairs and ramps must not come to pass for it. */
const DRIFT = { slackRad: 0.05, slackM: 0.03 };

function expectFloor(mount: Transform | undefined): Expectation {
  if (!mount) return { up: { x: 0, y: -1, z: 0 }, heightM: 1, slackRad: 0.9, slackM: 1 };
  // `base_link` is often at the axle or above it, so the floor may be lower than TF's zero, and is never much higher.
  const up = rotate(invert(mount).rotation, { x: 0, y: 0, z: 1 });
  return { up, heightM: mount.translation.z + 0.1, slackRad: 0.12, slackM: 0.16 };
}

/** Turns depth images into obstacles and drops. */
export class DepthObstacles {
  floor?: Plane;
  readonly memory = new ObstacleMemory();
  readonly #grid = new DepthGrid();
  readonly #classifier: DepthClassifier;
  #firstFloor?: Plane;
  #fittedAtMs = Number.NEGATIVE_INFINITY;
  #draws = 0;

  constructor(private readonly config: Config) {
    this.#classifier = new DepthClassifier(config.robot.footprint);
  }

  add({ image, lens, mount, pose, nowMs }: DepthShot, obstacles: PolarObstacles): Coverage {
    const grid = this.#grid;
    grid.sample(image, lens);
    if (grid.validShare < MIN_VALID_SHARE)
      throw new Error("it holds almost no valid depth; something may be too close to measure");
    if (nowMs - this.#fittedAtMs >= FLOOR_FIT_PERIOD_MS) this.#fitFloor(mount, nowMs);

    const assumed = { up: expectFloor(mount).up, heightM: mount?.translation.z || ASSUMED_HEIGHT_M };
    const frame = new GroundFrame(this.floor ?? assumed, mount ?? OPTICAL_TO_BODY);
    const knowsFloor = this.floor !== undefined || mount !== undefined;
    const thresholds = {
      floorToleranceM: this.floor ? FLOOR_TOLERANCE_M : UNSEEN_FLOOR_TOLERANCE_M,
      maxRangeM: MAX_RANGE_M,
      holesAreDrops: this.config.guard.holes_are_drops,
    };
    this.memory.beginFrame(pose, frame.camera.z, nowMs);
    this.#classifier.classify(grid, frame, thresholds, (xM, yM, heightM, isDrop) => {
      if (knowsFloor || !isDrop) this.memory.add(xM, yM, heightM, isDrop);
    });
    this.memory.endFrame(grid, frame, obstacles);
    return coverageOf(frame.yawRad, Math.atan(Math.min(-grid.rights[0]!, grid.rights[COLUMNS - 1]!)));
  }

  #fitFloor(mount: Transform | undefined, nowMs: number): void {
    this.#fittedAtMs = nowMs;
    if (this.floor && this.#firstFloor) {
      this.floor = refineFloor(this.#grid, this.floor, { ...this.#firstFloor, ...DRIFT });
      return;
    }
    // A hash of a counter keeps simulated runs repeatable.
    this.#firstFloor = findFloor(this.#grid, expectFloor(mount), () => Bun.hash.xxHash32(`${this.#draws++}`) / 2 ** 32);
    this.floor = this.#firstFloor;
    if (this.floor) this.memory.clear();
  }
}
