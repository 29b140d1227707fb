import { serveParent } from "../../platform/child.ts";
import type { Detection, Detector, DetectorInfo, Query, Tensor } from "./detector.ts";
import { loadDetector } from "./onnx.ts";

export class DetectorService {
  #detector?: Detector;

  async load(modelPath: string, threads: number): Promise<DetectorInfo> {
    this.#detector = await loadDetector(modelPath, threads);
    return this.#detector.info;
  }

  detect(tensor: Tensor, query: Query): Promise<Detection[]> {
    return this.#detector!.detect(tensor, query);
  }
}

/** The body of the detector's process, which ends with its parent. */
export function serveDetector(): void {
  process.on("disconnect", () => process.exit());
  serveParent(() => new DetectorService());
}
