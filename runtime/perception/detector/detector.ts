import type { Box } from "../picture.ts";

export interface Detection {
  label: string;
  score: number;
  box: Box;
}

export interface Size {
  width: number;
  height: number;
}

/** Planes of blue, green and red, a byte a pixel. */
export interface Tensor extends Size {
  planes: Uint8Array;
}

export interface Query {
  minScore: number;
  /** Only this class, which is quicker to decode than all. */
  label?: string;
}

export interface DetectorInfo {
  provider: string;
  /** The size that the model was exported with. */
  size: Size;
  /** Whether it also runs at other multiples of 32. */
  isResizable: boolean;
}

export interface Detector {
  readonly info: DetectorInfo;
  /** Boxes are in the tensor's pixels. */
  detect(tensor: Tensor, query: Query): Promise<Detection[]>;
  close(): void;
}
