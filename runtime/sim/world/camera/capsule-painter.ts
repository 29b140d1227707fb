import { CapsuleTarget } from "../capsule-target.ts";
import { addScaled, vector } from "../geometry.ts";
import type { Capsule } from "../shapes.ts";
import { type Canvas, packColour } from "./canvas.ts";
import { mapRays, type ScreenBounds, type View } from "./view.ts";

const AMBIENT_LIGHT = 0.66;

export class CapsulePainter {
  readonly #capsule: Capsule;

  constructor(capsule: Capsule) {
    this.#capsule = capsule;
  }

  boundsIn(view: View): ScreenBounds | undefined {
    const { start, end, startRadiusM, endRadiusM } = this.#capsule;
    return view.boundsOf([
      { centre: start, radiusM: startRadiusM },
      { centre: end, radiusM: endRadiusM },
    ]);
  }

  paint(canvas: Canvas, view: View, bounds: ScreenBounds): void {
    const target = new CapsuleTarget(this.#capsule, view.eye);
    const { normal } = target;
    const { corner, perColumn, perRow } = mapRays(view.rays, (direction) => target.toRoundSpace(direction));
    // Rooms are lit from all round, so the side that the camera sees is never in the dark.
    const light = addScaled(addScaled(vector(0, 0, 0.22), view.forward, -0.3), view.right, -0.15);
    const [red, green, blue] = this.#capsule.colour;
    const { nearness, colours, width } = canvas;
    const { firstColumn, lastColumn } = bounds;
    const greatestNearness = 1 / bounds.nearestM;

    for (let row = bounds.firstRow; row <= bounds.lastRow; row++) {
      const { x, y, z } = addScaled(corner, perRow, row);
      for (let column = firstColumn; column <= lastColumn; column++) {
        const pixel = row * width + column;
        if (nearness[pixel]! >= greatestNearness) continue;
        const depthM = target.hit(x + perColumn.x * column, y + perColumn.y * column, z + perColumn.z * column);
        if (depthM === Infinity || depthM * nearness[pixel]! >= 1) continue;
        const brightness = AMBIENT_LIGHT + normal.x * light.x + normal.y * light.y + normal.z * light.z;
        nearness[pixel] = 1 / depthM;
        colours[pixel] = packColour(red, green, blue, brightness);
      }
    }
  }
}
