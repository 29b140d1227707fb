import { addScaled, rotateAboutZ, scale, type Vector, vector } from "./geometry.ts";

/** Red, green and blue, each from 0 to 255. */
export type Colour = readonly [number, number, number];

/** The least and the greatest coordinate along one axis. */
export type Extent = readonly [number, number];

export interface Box {
  kind: "box";
  centre: Vector;
  halfSize: Vector;
  yawRad: number;
  colour: Colour;
  /** A soft box darkens towards its edges, a flat one joins its neighbours unseen, and a glowing one has no shading. */
  finish: "soft" | "flat" | "glowing";
}

/** The hull of two spheres, which may be flattened along one direction. */
export interface Capsule {
  kind: "capsule";
  start: Vector;
  end: Vector;
  startRadiusM: number;
  endRadiusM: number;
  /** A unit vector, square to the capsule's axis. */
  thinAxis: Vector;
  /** Thickness along `thinAxis` as a share of the width: 1 is round. */
  thickness: number;
  colour: Colour;
}

export type Shape = Box | Capsule;

export function parseColour(hex: string): Colour {
  const bits = Number.parseInt(hex.slice(1), 16);
  return [bits >> 16, (bits >> 8) & 255, bits & 255];
}

export function darken([red, green, blue]: Colour, brightness: number): Colour {
  return [red * brightness, green * brightness, blue * brightness];
}

export function box(x: Extent, y: Extent, z: Extent, colour: Colour, finish: Box["finish"] = "soft"): Box {
  const middle = ([from, to]: Extent): number => (from + to) / 2;
  const half = ([from, to]: Extent): number => Math.abs(to - from) / 2;
  const centre = vector(middle(x), middle(y), middle(z));
  return { kind: "box", centre, halfSize: vector(half(x), half(y), half(z)), yawRad: 0, colour, finish };
}

export function capsule(start: Vector, end: Vector, startRadiusM: number, endRadiusM: number, colour: Colour): Capsule {
  return { kind: "capsule", start, end, startRadiusM, endRadiusM, thinAxis: vector(1, 0, 0), thickness: 1, colour };
}

export function ball(centre: Vector, radiusM: number, colour: Colour): Capsule {
  return capsule(centre, centre, radiusM, radiusM, colour);
}

export function flatten(shape: Capsule, thinAxis: Vector, thickness: number): Capsule {
  return { ...shape, thinAxis, thickness };
}

/** Takes shapes from their own frame into the world: scales them, turns them about z, then moves them to `origin`. */
export function place(shapes: Shape[], origin: Vector, yawRad: number, size = 1): Shape[] {
  const toWorld = (point: Vector): Vector => addScaled(origin, rotateAboutZ(point, yawRad), size);
  return shapes.map((shape): Shape => {
    if (shape.kind === "box") {
      const halfSize = scale(shape.halfSize, size);
      return { ...shape, centre: toWorld(shape.centre), halfSize, yawRad: shape.yawRad + yawRad };
    }
    return {
      ...shape,
      start: toWorld(shape.start),
      end: toWorld(shape.end),
      startRadiusM: shape.startRadiusM * size,
      endRadiusM: shape.endRadiusM * size,
      thinAxis: rotateAboutZ(shape.thinAxis, yawRad),
    };
  });
}

/** Whether any of the shape may lie between two heights. */
export function reachesHeights(shape: Shape, [lowM, highM]: Extent): boolean {
  if (shape.kind === "box") {
    return shape.centre.z - shape.halfSize.z <= highM && shape.centre.z + shape.halfSize.z >= lowM;
  }
  const bottomM = Math.min(shape.start.z - shape.startRadiusM, shape.end.z - shape.endRadiusM);
  const topM = Math.max(shape.start.z + shape.startRadiusM, shape.end.z + shape.endRadiusM);
  return bottomM <= highM && topM >= lowM;
}
