import type { Scene } from "../scene.ts";
import { Base, type Motion } from "./base.ts";
import { Camera } from "./camera/camera.ts";
import type { Intrinsics } from "./camera/view.ts";
import { type Footprint, footprintOfArea, footprintsBetween } from "./footprint.ts";
import { buildFurniture } from "./furniture.ts";
import { Lidar } from "./lidar.ts";
import { Odometer } from "./odometer.ts";
import type { Shape } from "./shapes.ts";
import { Walker } from "./walker.ts";
import { buildWall } from "./walls.ts";

export interface Truth {
  robot: Motion;
  people: { name: string; xM: number; yM: number }[];
  /** Separate touches: pushing on against the same obstacle is one. */
  contacts: number;
}

/** Longer steps are split, so that the base cannot jump a thin wall. */
const LONGEST_STEP_S = 0.01;
const GROUND_CLEARANCE_M = 0.02;

/** A scene in motion, with its sensors. The same scene and the same calls give the same bytes. */
export class World {
  readonly scene: Scene;
  readonly intrinsics: Intrinsics;
  readonly #fixtures: Shape[];
  readonly #fixedObstacles: Footprint[];
  readonly #walkers: Walker[];
  readonly #base: Base;
  readonly #odometer: Odometer;
  readonly #lidar: Lidar;
  readonly #camera: Camera;
  #timeNs = 0;

  constructor(scene: Scene) {
    this.scene = scene;
    this.#fixtures = [
      ...scene.walls.flatMap((wall) => buildWall(wall, scene.ceiling_height_m)),
      ...scene.furniture.flatMap(buildFurniture),
    ];
    const robotHeightM = Math.max(scene.camera.height_m, scene.lidar.height_m);
    this.#fixedObstacles = [
      ...footprintsBetween(this.#fixtures, [GROUND_CLEARANCE_M, robotHeightM]),
      // The rim may overhang a drop: the base is caught when its axle reaches the edge.
      ...scene.drops.map((drop) => footprintOfArea(drop, -scene.robot.radius_m)),
    ];
    this.#walkers = scene.people.map((person) => new Walker(person));
    this.#base = new Base(scene.robot);
    this.#odometer = new Odometer(scene.odometry, scene.seed);
    this.#lidar = new Lidar(scene.lidar, scene.seed);
    this.#camera = new Camera(scene, this.#fixtures);
    this.intrinsics = this.#camera.intrinsics;
  }

  get timeS(): number {
    return this.#timeNs / 1e9;
  }

  /** The base keeps its last command for ever, as many real ones do. */
  command(linearMps: number, angularRadps: number): void {
    this.#base.command(linearMps, angularRadps);
  }

  step(dtS: number): void {
    if (!Number.isFinite(dtS) || dtS < 0) throw new RangeError(`The world cannot step by ${dtS} s.`);
    const parts = Math.ceil(dtS / LONGEST_STEP_S);
    for (let part = 0; part < parts; part++) {
      const obstacles = this.#fixedObstacles.concat(this.#walkers.map((walker) => walker.footprint()));
      const { distanceM, turnRad } = this.#base.step(dtS / parts, obstacles);
      this.#odometer.record(distanceM, turnRad);
      for (const walker of this.#walkers) walker.step(dtS / parts, this.#base.motion, this.scene.robot.radius_m);
    }
    this.#timeNs += Math.round(dtS * 1e9);
  }

  /** In the frame where the base started. */
  odometry(): Motion {
    return this.#odometer.read(this.#base.motion);
  }

  /** Fills packed rgb8, and depth along the optical axis for the same pixels, where 0 means no reading. */
  render(rgb: Uint8Array, depthMm: Uint16Array): void {
    this.#camera.render(this.#base.motion, this.#walkers, rgb, depthMm);
  }

  /** Beam i points at -π + 2πi / beams from the base's +x. Infinity means no return. */
  scan(rangesM: Float32Array): void {
    const shapes = this.#fixtures.concat(this.#walkers.flatMap((walker) => walker.shapes()));
    this.#lidar.scan(this.#base.motion, shapes, rangesM);
  }

  /** What really is, in the scene's frame. For tests only. */
  truth(): Truth {
    const people = this.#walkers.map(({ name, pose }) => ({ name, xM: pose.xM, yM: pose.yM }));
    return { robot: this.#base.motion, people, contacts: this.#base.contacts };
  }

  /** Moves a person at once, who carries on with their route from there. For tests only. */
  placePerson(name: string, xM: number, yM: number): void {
    const walker = this.#walkers.find((candidate) => candidate.name === name);
    if (!walker) {
      const names = this.#walkers.map((candidate) => candidate.name).join(", ") || "nobody";
      throw new Error(`There is no person named "${name}". The scene has ${names}.`);
    }
    walker.moveTo(xM, yM);
  }
}
