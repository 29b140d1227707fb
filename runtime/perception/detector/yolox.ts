import LABELS from "../../../models/coco-labels.json";
import { intersectionOverUnion } from "../picture.ts";
import type { Detection, Query, Size } from "./detector.ts";

const STRIDES = [8, 16, 32];
/** Each cell holds x, y, log width, log height and objectness, then a score for each class. */
const FIRST_CLASS = 5;
export const CELL_LENGTH = FIRST_CLASS + LABELS.length;
const SAME_OBJECT_IOU = 0.5;
const MAX_DETECTIONS = 300;

export function cellCount({ width, height }: Size): number {
  return STRIDES.reduce((sum, stride) => sum + (width / stride) * (height / stride), 0);
}

function suppressDuplicates(candidates: Detection[]): Detection[] {
  const kept: Detection[] = [];
  for (const candidate of candidates.sort((a, b) => b.score - a.score)) {
    const isDuplicate = ({ label, box }: Detection): boolean =>
      label === candidate.label && intersectionOverUnion(box, candidate.box) > SAME_OBJECT_IOU;
    if (!kept.some(isDuplicate) && kept.push(candidate) === MAX_DETECTIONS) break;
  }
  return kept;
}

/** Turns YOLOX's grids into boxes, best first. */
export function decodeYolox(output: Float32Array, { width, height }: Size, { minScore, label }: Query): Detection[] {
  const classes = LABELS.flatMap((name, index) => (label === undefined || name === label ? [index] : []));
  const candidates: Detection[] = [];
  let cell = 0;
  for (const stride of STRIDES) {
    for (let row = 0; row < height / stride; row++) {
      for (let column = 0; column < width / stride; column++, cell += CELL_LENGTH) {
        const objectness = output[cell + 4]!;
        if (objectness < minScore) continue;
        let best = classes[0]!;
        for (const index of classes)
          if (output[cell + FIRST_CLASS + index]! > output[cell + FIRST_CLASS + best]!) best = index;
        const score = objectness * output[cell + FIRST_CLASS + best]!;
        if (!(score >= minScore)) continue;
        const [boxWidth, boxHeight] = [Math.exp(output[cell + 2]!) * stride, Math.exp(output[cell + 3]!) * stride];
        const x = (output[cell]! + column) * stride - boxWidth / 2;
        const y = (output[cell + 1]! + row) * stride - boxHeight / 2;
        candidates.push({ label: LABELS[best]!, score, box: { x, y, width: boxWidth, height: boxHeight } });
      }
    }
  }
  return suppressDuplicates(candidates);
}
