import type { Scene } from "../scene.ts";
import { bed, bookcase, cabinet, chair, fridge, type Piece, plainBox, sofa, table } from "./furniture-models.ts";
import { vector } from "./geometry.ts";
import { picture, plant, tv, window } from "./ornament-models.ts";
import { parseColour, place, type Shape } from "./shapes.ts";

type Furniture = Scene["furniture"][number];

interface Model {
  build(piece: Piece): Shape[];
  depthM: number;
  widthM: number;
  heightM: number;
  colour: string;
  hungAtM?: number;
}

const MODELS: Record<Furniture["kind"], Model> = {
  bed: { build: bed, depthM: 2.05, widthM: 1.6, heightM: 1, colour: "#6b86ad" },
  bookcase: { build: bookcase, depthM: 0.32, widthM: 1, heightM: 1.9, colour: "#a8794f" },
  box: { build: plainBox, depthM: 0.4, widthM: 0.4, heightM: 0.4, colour: "#b98f5e" },
  cabinet: { build: cabinet, depthM: 0.6, widthM: 1.2, heightM: 0.9, colour: "#e3dccd" },
  chair: { build: chair, depthM: 0.44, widthM: 0.44, heightM: 0.92, colour: "#7a5233" },
  fridge: { build: fridge, depthM: 0.68, widthM: 0.72, heightM: 1.8, colour: "#dde1e4" },
  picture: { build: picture, depthM: 0.03, widthM: 0.8, heightM: 0.6, colour: "#c9704f", hungAtM: 1.3 },
  plant: { build: plant, depthM: 0.7, widthM: 0.7, heightM: 1.15, colour: "#3f7d3a" },
  sofa: { build: sofa, depthM: 0.9, widthM: 2.1, heightM: 0.85, colour: "#64798f" },
  table: { build: table, depthM: 0.8, widthM: 1.4, heightM: 0.75, colour: "#96683f" },
  tv: { build: tv, depthM: 0.2, widthM: 1.1, heightM: 0.72, colour: "#1b1c1f" },
  window: { build: window, depthM: 0.04, widthM: 1.5, heightM: 1.2, colour: "#cfe7fa", hungAtM: 0.95 },
};

export function buildFurniture(furniture: Furniture): Shape[] {
  const model = MODELS[furniture.kind];
  const shapes = model.build({
    front: (furniture.depth_m ?? model.depthM) / 2,
    side: (furniture.width_m ?? model.widthM) / 2,
    top: furniture.height_m ?? model.heightM,
    colour: parseColour(furniture.colour ?? model.colour),
  });
  return place(shapes, vector(furniture.x_m, furniture.y_m, furniture.z_m ?? model.hungAtM ?? 0), furniture.yaw_rad);
}
