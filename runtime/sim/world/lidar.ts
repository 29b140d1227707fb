import type { Scene } from "../scene.ts";
import { CapsuleTarget } from "./capsule-target.ts";
import { type Pose, rotateAboutZ, subtract, type Vector, vector } from "./geometry.ts";
import { Random } from "./random.ts";
import { type Box, type Capsule, reachesHeights, type Shape } from "./shapes.ts";

/** The range to one shape along a level unit vector, or Infinity. */
type RangeFinder = (direction: Vector) => number;

function boxRangeFinder({ centre, halfSize, yawRad }: Box, eye: Vector): RangeFinder {
  const origin = rotateAboutZ(subtract(eye, centre), -yawRad);
  const cos = Math.cos(yawRad);
  const sin = Math.sin(yawRad);
  return ({ x, y }) => {
    const alongX = x * cos + y * sin || Number.EPSILON;
    const alongY = y * cos - x * sin || Number.EPSILON;
    const reachX = Math.sign(alongX) * halfSize.x;
    const reachY = Math.sign(alongY) * halfSize.y;
    const entersM = Math.max((-reachX - origin.x) / alongX, (-reachY - origin.y) / alongY);
    const leavesM = Math.min((reachX - origin.x) / alongX, (reachY - origin.y) / alongY);
    return entersM > 0 && entersM <= leavesM ? entersM : Infinity;
  };
}

function capsuleRangeFinder(capsule: Capsule, eye: Vector): RangeFinder {
  const target = new CapsuleTarget(capsule, eye);
  return (direction) => {
    const { x, y, z } = target.toRoundSpace(direction);
    return target.hit(x, y, z);
  };
}

/** A level scanner on the base's centre. Its beams run counter-clockwise from straight behind. */
export class Lidar {
  readonly #settings: Scene["lidar"];
  readonly #random: Random;

  constructor(settings: Scene["lidar"], seed: number) {
    this.#settings = settings;
    this.#random = new Random(seed, "lidar");
  }

  scan(pose: Pose, shapes: Shape[], rangesM: Float32Array): void {
    const { beams, height_m, min_range_m, max_range_m, noise_m } = this.#settings;
    if (rangesM.length !== beams) throw new RangeError(`A scan has ${beams} ranges, not ${rangesM.length}.`);
    const eye = vector(pose.xM, pose.yM, height_m);
    const finders = shapes
      .filter((shape) => reachesHeights(shape, [height_m, height_m]))
      .map((shape) => (shape.kind === "box" ? boxRangeFinder(shape, eye) : capsuleRangeFinder(shape, eye)));

    for (let beam = 0; beam < beams; beam++) {
      const bearingRad = pose.yawRad - Math.PI + (beam * 2 * Math.PI) / beams;
      const direction = vector(Math.cos(bearingRad), Math.sin(bearingRad), 0);
      let nearestM = Infinity;
      for (const findRange of finders) nearestM = Math.min(nearestM, findRange(direction));
      const measuredM = nearestM + noise_m * this.#random.normal();
      rangesM[beam] = measuredM >= min_range_m && measuredM <= max_range_m ? measuredM : Infinity;
    }
  }
}
