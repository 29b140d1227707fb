import { Boards } from "../control/boards.ts";
import type { BodySetup } from "../control/setup.ts";
import { systemClock } from "../platform/clock.ts";
import { serveThread } from "../platform/worker.ts";
import { connect } from "../ros/transports/connect.ts";
import type { Detector } from "./detector/detector.ts";
import { spawnDetector } from "./detector/process.ts";
import { Perception, type ProblemListener } from "./perception.ts";

serveThread<BodySetup, ProblemListener>(
  ({ address, memory, config }, listener) => {
    const createDetector = (modelPath: string): Promise<Detector> => spawnDetector(modelPath, config.detector.threads);
    return new Perception(connect(address), new Boards(memory), systemClock(), createDetector, listener);
  },
  ["onProblem"],
);
