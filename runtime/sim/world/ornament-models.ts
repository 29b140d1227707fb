import type { Piece } from "./furniture-models.ts";
import { addScaled, rotateAboutZ, subtract, vector } from "./geometry.ts";
import { Random } from "./random.ts";
import { box, type Colour, capsule, darken, flatten, type Shape } from "./shapes.ts";

const WHITE: Colour = [250, 249, 245];
const GOLDEN_ANGLE_RAD = 2.4;
const LEAF_COUNT = 26;

export function plant({ front, side, top, colour }: Piece): Shape[] {
  const reach = Math.min(front, side);
  const soil = vector(0, 0, top * 0.27);
  const random = new Random(0, "leaves");
  const leaves = Array.from({ length: LEAF_COUNT }, (_, index) => {
    const rise = index / (LEAF_COUNT - 1);
    const bearingRad = index * GOLDEN_ANGLE_RAD;
    const tip = rotateAboutZ(vector(reach * (1 - 0.65 * rise ** 2), 0, top * (0.48 + 0.52 * rise)), bearingRad);
    const root = addScaled(soil, subtract(tip, soil), 0.62);
    const blade = capsule(root, tip, reach * 0.14, reach * 0.015, darken(colour, 0.7 + 0.6 * random.uniform()));
    return [
      capsule(soil, root, 0.005, 0.004, darken(colour, 0.6)),
      flatten(blade, rotateAboutZ(vector(0, 1, 0), bearingRad), 0.5),
    ];
  });
  const clay: Colour = [184, 108, 74];
  return [
    box([-reach * 0.36, reach * 0.36], [-reach * 0.36, reach * 0.36], [0, top * 0.23], clay),
    box([-reach * 0.41, reach * 0.41], [-reach * 0.41, reach * 0.41], [top * 0.23, soil.z], clay),
    ...leaves.flat(),
  ];
}

export function tv({ front, side, top, colour }: Piece): Shape[] {
  return [
    box([-front, front], [-side * 0.35, side * 0.35], [0, top * 0.02], colour),
    box([-front * 0.2, 0], [-side * 0.08, side * 0.08], [0, top * 0.12], colour),
    box([-front * 0.2, front * 0.2], [-side, side], [top * 0.1, top], colour),
    box([0, front * 0.22], [-side * 0.96, side * 0.96], [top * 0.14, top * 0.97], [58, 70, 88]),
  ];
}

export function picture({ front, side, top, colour }: Piece): Shape[] {
  return [
    box([-front, front * 0.4], [-side, side], [0, top], [92, 62, 40]),
    box([0, front * 0.6], [-side * 0.94, side * 0.94], [top * 0.04, top * 0.96], WHITE, "flat"),
    box([0, front * 0.8], [-side * 0.7, side * 0.2], [top * 0.18, top * 0.66], colour, "flat"),
    box([0, front], [-side * 0.1, side * 0.7], [top * 0.42, top * 0.82], [70, 98, 116], "flat"),
  ];
}

export function window({ front, side, top, colour }: Piece): Shape[] {
  const pane = (from: number, to: number): Shape[] => [
    box([0, front], [from, to], [top * 0.05, top * 0.25], [176, 208, 168], "glowing"),
    box([0, front], [from, to], [top * 0.25, top * 0.64], darken(colour, 1.04), "glowing"),
    box([0, front], [from, to], [top * 0.67, top * 0.95], colour, "glowing"),
  ];
  return [
    box([-front, front * 0.8], [-side, side], [0, top], WHITE),
    ...pane(-side * 0.92, -side * 0.03),
    ...pane(side * 0.03, side * 0.92),
  ];
}
