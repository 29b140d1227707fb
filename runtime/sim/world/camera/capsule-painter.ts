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
    const { x: lightX, y: lightY, z: lightZ } = light;
    const { x: stepX, y: stepY, z: stepZ } = perColumn;
    const greatestNearness = 1 / bounds.nearestM;

    for (let row = bounds.firstRow; row <= bounds.lastRow; row++) {
      const { x, y, z } = addScaled(corner, perRow, row);
      const last = bounds.lastColumn;
      // Once a row is on the capsule it casts every other ray, and the pixels between take their neighbours' mean.
      let stride = 1;
      let hasEntered = false;
      let previousNearness = 0;
      let previousBrightness = 0;
      for (let column = bounds.firstColumn; column <= last; column += stride) {
        const pixel = row * width + column;
        if (!hasEntered && nearness[pixel]! >= greatestNearness) continue;
        const depthM = target.hit(x + stepX * column, y + stepY * column, z + stepZ * column);
        if (depthM === Infinity) {
          if (stride === 1 && hasEntered) break;
          // The edge lies within the last stride, so the skipped pixel gets a ray of its own.
          if (stride === 2) column -= 2;
          stride = 1;
          continue;
        }
        const hitNearness = 1 / depthM;
        const brightness = AMBIENT_LIGHT + normal.x * lightX + normal.y * lightY + normal.z * lightZ;
        if (stride === 2) {
          const between = (hitNearness + previousNearness) / 2;
          if (between > nearness[pixel - 1]!) {
            nearness[pixel - 1] = between;
            colours[pixel - 1] = packColour(red, green, blue, (brightness + previousBrightness) / 2);
          }
        }
        if (hitNearness > nearness[pixel]!) {
          nearness[pixel] = hitNearness;
          colours[pixel] = packColour(red, green, blue, brightness);
        }
        if (!hasEntered) stride = 2;
        if (column + 2 > last) stride = 1;
        hasEntered = true;
        previousNearness = hitNearness;
        previousBrightness = brightness;
      }
    }
  }
}
