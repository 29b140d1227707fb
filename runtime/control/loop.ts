import type { Config } from "../config/schema.ts";
import type { Clock } from "../platform/clock.ts";
import type { Topic, Transport } from "../ros/transport.ts";
import { VelocityPublisher } from "../ros/velocity.ts";
import { Arbiter } from "./arbiter.ts";
import type { Boards } from "./boards.ts";
import { ENDINGS, GUARD_CAUSES, HOLDS, type Inputs, MODE, NEVER_MS, robotTimeS } from "./signals.ts";

/** Joins the arbiter to shared memory and to the velocity topic. */
export class ControlLoop {
  readonly #arbiter: Arbiter;
  readonly #inputs: Inputs;
  #outlet?: VelocityPublisher;
  #answeredFrameAtMs = NEVER_MS;

  constructor(
    private readonly boards: Boards,
    private readonly transport: Transport,
    private readonly clock: Clock,
    config: Config,
  ) {
    this.#arbiter = new Arbiter(config);
    this.#inputs = {
      authority: boards.authority.value,
      intent: boards.intent.value,
      odometry: boards.odometry.value,
      target: boards.target.value,
      scan: boards.scan,
      depth: boards.depth,
      zoneOrigin: boards.zoneOrigin.value,
    };
  }

  attach(topic: Topic): void {
    this.#outlet?.publisher.close();
    this.#outlet = new VelocityPublisher(this.transport, topic);
  }

  /** True while there is something to send, so that another tick is due. */
  tick(isNews: boolean): boolean {
    const { boards } = this;
    const arbiter = this.#arbiter;
    // The intent is read first: the authority that came with it was published before it.
    boards.intent.refresh();
    boards.authority.refresh();
    boards.odometry.refresh();
    boards.target.refresh();
    boards.scan.refresh();
    boards.depth.refresh();
    boards.zoneOrigin.refresh();

    const nowMs = this.clock.nowMs();
    const isSending = arbiter.step(this.#inputs, nowMs, isNews);
    const { linearMps, angularRadps } = arbiter.command;
    if (isSending) {
      this.#outlet?.send(linearMps, angularRadps, robotTimeS(boards.robotTime.refresh(), nowMs, this.clock.wallMs()));
      this.#timeFrame(nowMs);
    }

    const report = boards.report.value;
    report.tickAtMs = nowMs;
    report.intentId = arbiter.intentId;
    report.ending = ENDINGS.indexOf(arbiter.ending);
    report.hold = HOLDS.indexOf(arbiter.hold);
    report.guardCause = GUARD_CAUSES.indexOf(arbiter.guard.cause);
    report.guardShare = arbiter.guard.share;
    report.guardXM = arbiter.guard.culprit.xM;
    report.guardYM = arbiter.guard.culprit.yM;
    report.linearMps = linearMps;
    report.angularRadps = angularRadps;
    report.matchedSubscribers = this.#outlet?.publisher.matchedCount() ?? 0;
    boards.report.publish();
    return isSending;
  }

  #timeFrame(nowMs: number): void {
    const { intent, target } = this.#inputs;
    if (target.frameAtMs === this.#answeredFrameAtMs) return;
    this.#answeredFrameAtMs = target.frameAtMs;
    if (intent.mode === MODE.pursue && this.#arbiter.hold === "none") {
      this.boards.frameToCommand.record(nowMs - target.frameAtMs);
    }
  }
}
