import { spawnService } from "../../platform/child.ts";
import { PonsError } from "../../platform/errors.ts";
import type { DetectorService } from "./child.ts";
import type { Detector } from "./detector.ts";

const LOAD_TIMEOUT_MS = 120_000;
const INFERENCE_TIMEOUT_MS = 5000;

/** A detector in a process of its own: a thread cannot be killed during inference, and its crash would be ours. */
export async function spawnDetector(modelPath: string, threads: number): Promise<Detector> {
  const { process: child, remote, close } = spawnService<DetectorService>("detector");
  const end = (cause: string): void => {
    close(new PonsError("detector_failed", `The detector ${cause}.`));
    child.kill("SIGKILL");
  };
  void child.exited.then(() => end(`process ended (${child.signalCode ?? `exit code ${child.exitCode}`})`));

  const within = async <T>(timeoutMs: number, work: Promise<T>): Promise<T> => {
    const timer = setTimeout(() => end(`gave no answer in ${timeoutMs / 1000} s`), timeoutMs);
    try {
      return await work;
    } catch (error) {
      end("failed");
      throw error;
    } finally {
      clearTimeout(timer);
    }
  };
  return {
    info: await within(LOAD_TIMEOUT_MS, remote.load(modelPath, threads)),
    detect: (tensor, query) => within(INFERENCE_TIMEOUT_MS, remote.detect(tensor, query)),
    close: () => end("was closed"),
  };
}
