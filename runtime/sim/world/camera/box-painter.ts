import { addScaled, rotateAboutZ, scale, subtract, type Vector, vector } from "../geometry.ts";
import type { Box } from "../shapes.ts";
import { type Canvas, packColour, Span } from "./canvas.ts";
import { mapRays, type Rays, type ScreenBounds, type Sphere, type View } from "./view.ts";

type Axis = keyof Vector;

const AXES: readonly Axis[] = ["x", "y", "z"];
const FACE_AXES: Record<Axis, readonly [Axis, Axis]> = { x: ["y", "z"], y: ["x", "z"], z: ["x", "y"] };
const DAYLIGHT = vector(-0.07, -0.04, 0.15);
const SHADE_STEPS = 128;

/** Brightness from one end of the box to the other. A face multiplies those of its two axes. */
function shadeAlong(box: Box, axis: Axis): Float32Array {
  const halfM = box.halfSize[axis];
  // The spare entry at the end takes a pixel that lands exactly on the edge.
  return Float32Array.from({ length: SHADE_STEPS + 1 }, (_, step) => {
    if (box.finish === "glowing") return 1;
    const offsetM = halfM * ((2 * step) / SHADE_STEPS - 1);
    const edge = box.finish === "soft" ? 1 - 0.2 * Math.exp((Math.abs(offsetM) - halfM) / 0.025) : 1;
    if (axis !== "z") return edge;
    const heightM = box.centre.z + offsetM;
    return edge * (1.06 - 0.14 * Math.exp(-heightM / 0.5) - 0.016 * Math.min(heightM, 3) ** 2);
  });
}

/** A box with what drawing it needs, worked out once. */
export class BoxPainter {
  readonly #box: Box;
  readonly #corners: Sphere[];
  readonly #shades: Record<Axis, Float32Array>;

  constructor(box: Box) {
    const { x, y, z } = box.halfSize;
    this.#box = box;
    this.#corners = [-x, x]
      .flatMap((alongX) => [-y, y].flatMap((alongY) => [vector(alongX, alongY, -z), vector(alongX, alongY, z)]))
      .map((corner) => ({ centre: addScaled(box.centre, rotateAboutZ(corner, box.yawRad), 1), radiusM: 0 }));
    this.#shades = { x: shadeAlong(box, "x"), y: shadeAlong(box, "y"), z: shadeAlong(box, "z") };
  }

  boundsIn(view: View): ScreenBounds | undefined {
    return view.boundsOf(this.#corners);
  }

  paint(canvas: Canvas, view: View, bounds: ScreenBounds): void {
    const { centre, halfSize, yawRad, finish } = this.#box;
    const toBoxFrame = (direction: Vector): Vector => rotateAboutZ(direction, -yawRad);
    const eye = toBoxFrame(subtract(view.eye, centre));
    const rays = mapRays(view.rays, toBoxFrame);
    const daylight = toBoxFrame(DAYLIGHT);
    for (const axis of AXES) {
      if (Math.abs(eye[axis]) <= halfSize[axis]) continue;
      const light = finish === "glowing" ? 1 : 0.88 + Math.sign(eye[axis]) * daylight[axis];
      this.#paintFace(canvas, bounds, eye, rays, axis, light);
    }
  }

  /**
   * Nearness is linear across the image, and so is each face coordinate times nearness. The face's four edges are
   * therefore linear conditions on the column, and nothing has to be clipped against the near plane.
   */
  #paintFace(canvas: Canvas, bounds: ScreenBounds, eye: Vector, rays: Rays, axis: Axis, light: number): void {
    const { halfSize, colour } = this.#box;
    const [uAxis, vAxis] = FACE_AXES[axis];
    const toFaceM = Math.sign(eye[axis]) * halfSize[axis] - eye[axis];
    const acrossImage = (of: Axis): Vector => vector(rays.perColumn[of], rays.perRow[of], rays.corner[of]);
    const near = scale(acrossImage(axis), 1 / toFaceM);
    // From 0 at one edge to `near` at the other.
    const coordinate = (of: Axis): Vector =>
      scale(addScaled(acrossImage(of), near, eye[of] + halfSize[of]), 1 / (2 * halfSize[of]));
    const u = coordinate(uAxis);
    const v = coordinate(vAxis);
    const uShades = this.#shades[uAxis];
    const vShades = this.#shades[vAxis];
    const red = colour[0] * light;
    const green = colour[1] * light;
    const blue = colour[2] * light;
    const { nearness, colours, width } = canvas;
    const nearPerColumn = near.x;
    const uPerColumn = u.x;
    const vPerColumn = v.x;
    const span = new Span();

    for (let row = bounds.firstRow; row <= bounds.lastRow; row++) {
      const nearAtZero = near.y * row + near.z;
      const uAtZero = u.y * row + u.z;
      const vAtZero = v.y * row + v.z;
      span.reset(bounds.firstColumn, bounds.lastColumn);
      span.keepPositive(uAtZero, uPerColumn);
      span.keepPositive(nearAtZero - uAtZero, nearPerColumn - uPerColumn);
      span.keepPositive(vAtZero, vPerColumn);
      span.keepPositive(nearAtZero - vAtZero, nearPerColumn - vPerColumn);
      const rowStart = row * width;
      for (let column = span.first, last = span.last; column <= last; column++) {
        const pixelNearness = nearAtZero + nearPerColumn * column;
        if (pixelNearness <= nearness[rowStart + column]!) continue;
        const toStep = SHADE_STEPS / pixelNearness;
        const uShade = uShades[((uAtZero + uPerColumn * column) * toStep) | 0]!;
        const vShade = vShades[((vAtZero + vPerColumn * column) * toStep) | 0]!;
        nearness[rowStart + column] = pixelNearness;
        colours[rowStart + column] = packColour(red, green, blue, uShade * vShade);
      }
    }
  }
}
