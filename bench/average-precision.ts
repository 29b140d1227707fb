import { join, parse } from "node:path";
import { type Box, intersectionOverUnion } from "../runtime/perception/picture.ts";

export interface Scored {
  score: number;
  box: Box;
}

export interface Photo {
  truth: Box[];
  found: Scored[];
}

const RECALL_STEPS = 101;

/** The people in a label file beside `images/`: a line each, with class 0 and a centred box in fractions. */
export async function readPeople(imagePath: string, width: number, height: number): Promise<Box[]> {
  const { dir, name } = parse(imagePath);
  const file = Bun.file(join(dir, "../labels", `${name}.txt`));
  const rows = (await file.exists()) ? (await file.text()).split("\n") : [];
  return rows
    .filter((row) => row.startsWith("0 "))
    .map((row) => {
      const [, x, y, w, h] = row.split(" ").map(Number) as [number, number, number, number, number];
      return { x: (x - w / 2) * width, y: (y - h / 2) * height, width: w * width, height: h * height };
    });
}

function judge({ truth, found }: Photo): { score: number; isHit: boolean }[] {
  const unclaimed = new Set(truth);
  return found
    .toSorted((a, b) => b.score - a.score)
    .map(({ score, box }) => {
      const [best] = [...unclaimed].sort((a, b) => intersectionOverUnion(box, b) - intersectionOverUnion(box, a));
      return { score, isHit: best !== undefined && intersectionOverUnion(box, best) >= 0.5 && unclaimed.delete(best) };
    });
}

/** COCO's AP at an IoU of 0.5: the best precision at each of 101 levels of recall, averaged. */
export function averagePrecision50(photos: Photo[]): number {
  const total = photos.reduce((sum, { truth }) => sum + truth.length, 0);
  let hits = 0;
  const curve = photos
    .flatMap(judge)
    .sort((a, b) => b.score - a.score)
    .map(({ isHit }, index) => {
      hits += Number(isHit);
      return { precision: hits / (index + 1), recall: hits / total };
    });
  const precisions = Array.from({ length: RECALL_STEPS }, (_, step) =>
    Math.max(0, ...curve.filter(({ recall }) => recall >= step / (RECALL_STEPS - 1)).map(({ precision }) => precision)),
  );
  return precisions.reduce((sum, precision) => sum + precision) / RECALL_STEPS;
}
