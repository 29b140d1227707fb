import { Boards } from "../control/boards.ts";
import type { BodySetup } from "../control/setup.ts";
import { systemClock } from "../platform/clock.ts";
import { serveThread } from "../platform/worker.ts";
import { connect } from "../ros/transports/connect.ts";
import type { ProblemListener } from "./perception.ts";
import { Sensing } from "./sensing.ts";

serveThread<BodySetup, ProblemListener>(
  ({ address, memory, config }, listener) =>
    new Sensing(connect(address), new Boards(memory), systemClock(), config, listener),
  ["onProblem"],
);
