import { type Area, addScaled, length, subtract } from "./geometry.ts";
import { type Box, type Capsule, type Extent, reachesHeights, type Shape } from "./shapes.ts";

/** An outline on the floor: a turned rectangle, grown by a radius. */
export interface Footprint {
  xM: number;
  yM: number;
  cosYaw: number;
  sinYaw: number;
  halfXM: number;
  halfYM: number;
  radiusM: number;
}

const DISC_SPACING_M = 0.03;

export function discAt(xM: number, yM: number, radiusM: number): Footprint {
  return { xM, yM, cosYaw: 1, sinYaw: 0, halfXM: 0, halfYM: 0, radiusM };
}

export function footprintOfArea(area: Area, marginM: number): Footprint {
  return { ...discAt(area.x_m, area.y_m, marginM), halfXM: area.size_x_m / 2, halfYM: area.size_y_m / 2 };
}

export function footprintOfBox({ centre, halfSize, yawRad }: Box): Footprint {
  return {
    xM: centre.x,
    yM: centre.y,
    cosYaw: Math.cos(yawRad),
    sinYaw: Math.sin(yawRad),
    halfXM: halfSize.x,
    halfYM: halfSize.y,
    radiusM: 0,
  };
}

function discsOfCapsule({ start, end, startRadiusM, endRadiusM }: Capsule, [lowM, highM]: Extent): Footprint[] {
  const axis = subtract(end, start);
  const gaps = Math.max(1, Math.ceil(length(axis) / DISC_SPACING_M));
  const discs: Footprint[] = [];
  for (let index = 0; index <= gaps; index++) {
    const centre = addScaled(start, axis, index / gaps);
    const radiusM = startRadiusM + ((endRadiusM - startRadiusM) * index) / gaps;
    const outsideM = Math.max(0, lowM - centre.z, centre.z - highM);
    if (outsideM < radiusM) discs.push(discAt(centre.x, centre.y, Math.sqrt(radiusM ** 2 - outsideM ** 2)));
  }
  return discs;
}

/** The outlines of whatever lies between two heights. */
export function footprintsBetween(shapes: Shape[], heights: Extent): Footprint[] {
  return shapes
    .filter((shape) => reachesHeights(shape, heights))
    .flatMap((shape) => (shape.kind === "box" ? [footprintOfBox(shape)] : discsOfCapsule(shape, heights)));
}

/** From a point to the outline; negative inside it. */
export function distanceToFootprintM(footprint: Footprint, xM: number, yM: number): number {
  const dx = xM - footprint.xM;
  const dy = yM - footprint.yM;
  const beyondX = Math.abs(dx * footprint.cosYaw + dy * footprint.sinYaw) - footprint.halfXM;
  const beyondY = Math.abs(dy * footprint.cosYaw - dx * footprint.sinYaw) - footprint.halfYM;
  const toRectangleM = beyondX > 0 && beyondY > 0 ? Math.sqrt(beyondX ** 2 + beyondY ** 2) : Math.max(beyondX, beyondY);
  return toRectangleM - footprint.radiusM;
}
