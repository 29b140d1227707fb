import type { InferenceSession } from "onnxruntime-node";
import { messageOf, PonsError } from "../../platform/errors.ts";
import { setNativeEnv } from "../../platform/libc.ts";
import type { Detection, Detector, DetectorInfo, Query, Size, Tensor } from "./detector.ts";
import { withSymbolicSize } from "./resizable-graph.ts";
import { CELL_LENGTH, cellCount, decodeYolox } from "./yolox.ts";

type Runtime = typeof import("onnxruntime-node");

const PROVIDER = "cpu";
const USUAL_SIDE = 416;
const TRIAL_SIZE: Size = { width: 96, height: 64 };
const LOG_NOTHING = 4;

function loadRuntime(): Promise<Runtime> {
  // Otherwise ONNX Runtime writes a device id and reports to its maker.
  setNativeEnv("ORT_DISABLE_TELEMETRY", "1");
  return import("onnxruntime-node");
}

function createSession(
  runtime: Runtime,
  model: Uint8Array,
  threads: number,
  optimize: boolean,
): Promise<InferenceSession> {
  return runtime.InferenceSession.create(model, {
    executionProviders: [PROVIDER],
    graphOptimizationLevel: optimize ? "all" : "disabled",
    // An explicit count also keeps threads from being pinned to cores that a power mode has switched off.
    intraOpNumThreads: threads,
    interOpNumThreads: 1,
    logSeverityLevel: LOG_NOTHING,
    extra: { session: { intra_op: { allow_spinning: "0" }, set_denormal_as_zero: "1" } },
  });
}

function shapeOf(values: readonly InferenceSession.ValueMetadata[]): readonly (number | string)[] {
  return values.length === 1 && values[0]!.isTensor && values[0]!.type === "float32" ? values[0]!.shape : [];
}

/** The size that a model declares, if its shapes are those of YOLOX on COCO's classes. */
function checkShapes(session: InferenceSession): Size {
  const [input, output] = [shapeOf(session.inputMetadata), shapeOf(session.outputMetadata)];
  const [height, width] = [input[2], input[3]].map((side) => (typeof side === "number" ? side : USUAL_SIDE));
  const size = { width: width!, height: height! };
  const fitsGrids = typeof output[1] === "string" || output[1] === cellCount(size);
  if (input.length === 4 && input[1] === 3 && output[2] === CELL_LENGTH && fitsGrids) return size;
  throw new Error(
    `it takes [${input}] and gives [${output}], where YOLOX takes [1,3,H,W] and gives [1,N,${CELL_LENGTH}]`,
  );
}

class OnnxDetector implements Detector {
  #input = new Float32Array();

  constructor(
    private readonly runtime: Runtime,
    private readonly session: InferenceSession,
    readonly info: DetectorInfo,
  ) {}

  async detect({ planes, width, height }: Tensor, query: Query): Promise<Detection[]> {
    if (this.#input.length < planes.length) this.#input = new Float32Array(planes.length);
    this.#input.set(planes);
    const input = new this.runtime.Tensor("float32", this.#input.subarray(0, planes.length), [1, 3, height, width]);
    const [output] = Object.values(await this.session.run({ [this.session.inputNames[0]!]: input }));
    if (output!.dims[1] !== cellCount({ width, height })) throw new Error("The model's output does not fit its input.");
    return decodeYolox(output!.data as Float32Array, { width, height }, query);
  }

  close(): void {
    void this.session.release();
  }
}

/** Inference blocks the calling thread. A model that fails at another size than its own runs at its own. */
export async function loadDetector(modelPath: string, threads: number): Promise<Detector> {
  const runtime = await loadRuntime();
  try {
    const model = await Bun.file(modelPath).bytes();
    const plain = await createSession(runtime, model, 1, false);
    const size = checkShapes(plain);
    await plain.release();
    const open = async (graph: Uint8Array, isResizable: boolean): Promise<Detector> =>
      new OnnxDetector(runtime, await createSession(runtime, graph, threads, true), {
        provider: PROVIDER,
        size,
        isResizable,
      });
    try {
      const resizable = await open(withSymbolicSize(model), true);
      await resizable.detect(
        { ...TRIAL_SIZE, planes: new Uint8Array(3 * TRIAL_SIZE.width * TRIAL_SIZE.height) },
        { minScore: 1 },
      );
      return resizable;
    } catch {
      return await open(model, false);
    }
  } catch (error) {
    throw new PonsError("bad_model", `${modelPath} cannot be used as a detector: ${messageOf(error)}`);
  }
}
