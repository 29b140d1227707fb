import type { Scene } from "../../scene.ts";
import type { Pose } from "../geometry.ts";
import type { Shape } from "../shapes.ts";
import type { Walker } from "../walker.ts";
import { BoxPainter } from "./box-painter.ts";
import { Canvas } from "./canvas.ts";
import { CapsulePainter } from "./capsule-painter.ts";
import { FloorPainter } from "./floor-painter.ts";
import { Sensor } from "./sensor.ts";
import { type Intrinsics, intrinsicsOf, View } from "./view.ts";

type Painter = BoxPainter | CapsulePainter;

function painterOf(shape: Shape): Painter {
  return shape.kind === "box" ? new BoxPainter(shape) : new CapsulePainter(shape);
}

/** A colour camera with aligned depth, rendered in software. */
export class Camera {
  readonly intrinsics: Intrinsics;
  readonly #mount: Scene["camera"];
  readonly #canvas: Canvas;
  readonly #fixtures: Painter[];
  readonly #floor: FloorPainter;
  readonly #sensor: Sensor;

  constructor(scene: Scene, fixtures: Shape[]) {
    this.intrinsics = intrinsicsOf(scene.camera);
    this.#mount = scene.camera;
    this.#canvas = new Canvas(scene.camera.width, scene.camera.height);
    this.#fixtures = fixtures.map(painterOf);
    this.#floor = new FloorPainter(scene, fixtures);
    this.#sensor = new Sensor(scene);
  }

  render(base: Pose, people: Walker[], rgb: Uint8Array, depthMm: Uint16Array): void {
    const canvas = this.#canvas;
    const pixels = canvas.width * canvas.height;
    if (rgb.length !== 3 * pixels || depthMm.length !== pixels) {
      throw new RangeError(
        `A frame has ${3 * pixels} colour bytes and ${pixels} depths, not ${rgb.length} and ${depthMm.length}.`,
      );
    }
    const view = new View(this.intrinsics, this.#mount, base);
    const figures = people.flatMap((person) => person.shapes()).map(painterOf);
    // Nearest first, so that a hidden pixel costs one comparison.
    const inView = [...figures, ...this.#fixtures]
      .flatMap((painter) => {
        const bounds = painter.boundsIn(view);
        return bounds ? [{ painter, bounds }] : [];
      })
      .sort((a, b) => a.bounds.nearestM - b.bounds.nearestM);

    canvas.nearness.fill(0);
    for (const { painter, bounds } of inView) painter.paint(canvas, view, bounds);
    const poses = people.map((person) => person.pose);
    this.#floor.paint(canvas, view, poses);
    this.#sensor.readColour(canvas, rgb);
    this.#sensor.readDepth(canvas, depthMm);
  }
}
