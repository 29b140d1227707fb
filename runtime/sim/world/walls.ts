import type { Scene } from "../scene.ts";
import { vector } from "./geometry.ts";
import { box, type Colour, type Extent, parseColour, place, type Shape } from "./shapes.ts";

const DOORWAY_HEIGHT_M = 2.12;
const SKIRTING_HEIGHT_M = 0.1;
const SKIRTING_THICKNESS_M = 0.012;
const FRAME_WIDTH_M = 0.07;
const FRAME_THICKNESS_M = 0.018;
const TRIM_COLOUR: Colour = [250, 249, 245];

/** A wall with its skirting and door frames. A doorway's width is the clear width inside its frame. */
export function buildWall(wall: Scene["walls"][number], ceilingHeightM: number): Shape[] {
  const { from, to } = wall;
  const colour = parseColour(wall.colour);
  const across = (trimM: number): Extent => [-wall.thickness_m / 2 - trimM, wall.thickness_m / 2 + trimM];
  const stretch = (along: Extent): Shape[] => [
    box(along, across(0), [SKIRTING_HEIGHT_M, ceilingHeightM], colour, "flat"),
    box(along, across(SKIRTING_THICKNESS_M), [0, SKIRTING_HEIGHT_M], TRIM_COLOUR, "flat"),
  ];

  const shapes: Shape[] = [];
  let builtToM = 0;
  for (const doorway of wall.doorways.toSorted((a, b) => a.at_m - b.at_m)) {
    const opensM = doorway.at_m - doorway.width_m / 2;
    const closesM = doorway.at_m + doorway.width_m / 2;
    const framed: Extent = [opensM - FRAME_WIDTH_M, closesM + FRAME_WIDTH_M];
    const frameTopM = DOORWAY_HEIGHT_M + FRAME_WIDTH_M;
    const frame = across(FRAME_THICKNESS_M);
    if (framed[0] > builtToM) shapes.push(...stretch([builtToM, framed[0]]));
    shapes.push(
      box([framed[0], opensM], frame, [0, DOORWAY_HEIGHT_M], TRIM_COLOUR, "flat"),
      box([closesM, framed[1]], frame, [0, DOORWAY_HEIGHT_M], TRIM_COLOUR, "flat"),
      box(framed, frame, [DOORWAY_HEIGHT_M, frameTopM], TRIM_COLOUR, "flat"),
      box(framed, across(0), [frameTopM, ceilingHeightM], colour, "flat"),
    );
    builtToM = framed[1];
  }
  const lengthM = Math.hypot(to.x_m - from.x_m, to.y_m - from.y_m);
  if (lengthM > builtToM) shapes.push(...stretch([builtToM, lengthM]));
  return place(shapes, vector(from.x_m, from.y_m, 0), Math.atan2(to.y_m - from.y_m, to.x_m - from.x_m));
}
