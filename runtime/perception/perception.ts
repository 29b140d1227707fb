import type { Boards } from "../control/boards.ts";
import { NEVER_MS } from "../control/signals.ts";
import type { Clock } from "../platform/clock.ts";
import { codeOf, messageOf } from "../platform/errors.ts";
import type { SensorTopics } from "../ros/find-sensors.ts";
import type { Topic, Transport } from "../ros/transport.ts";
import { Camera } from "./camera.ts";
import type { DetectorInfo } from "./detector/detector.ts";
import { type DetectorFactory, DetectorKeeper } from "./detector/keeper.ts";
import { type Frame, ImageFeeds } from "./image-feed.ts";
import { FrameDecoder } from "./image-files.ts";
import { PeopleFinder } from "./people-finder.ts";
import { describePeople, type PeopleReport } from "./people-report.ts";
import { pictureOfImage } from "./picture.ts";
import { type DepthReading, Readings, type Snapshot } from "./readings.ts";

export interface ProblemListener {
  onProblem(problem: string): void;
}

const RESTART_DELAY_MS = 1000;

/** Everything that is done with cameras. It subscribes only while something is asked of it. */
export class Perception {
  readonly #readings: Readings;
  readonly #camera: Camera;
  readonly #detectors: DetectorKeeper;
  readonly #decoder = new FrameDecoder();
  #topics: SensorTopics = {};
  #watch?: { finder: PeopleFinder; modelPath: string; problem?: string };
  #lastFrame?: Frame;
  #pausedUntilMs = NEVER_MS;
  /** Settles when the frames that have come are dealt with. */
  processing?: Promise<void>;

  constructor(
    transport: Transport,
    private readonly boards: Boards,
    private readonly clock: Clock,
    createDetector: DetectorFactory,
    private readonly listener: ProblemListener,
  ) {
    const feeds = new ImageFeeds(transport, clock);
    const onFrame = (): void => {
      this.processing ??= this.#processNewest().finally(() => {
        this.processing = undefined;
      });
    };
    this.#readings = new Readings(feeds, clock);
    this.#camera = new Camera(transport, feeds, boards, clock, onFrame, (problem) => listener.onProblem(problem));
    this.#detectors = new DetectorKeeper(createDetector, clock);
  }

  tuneTo(topics: SensorTopics): void {
    this.#topics = topics;
    this.#camera.tuneTo(this.#watch ? topics : {});
  }

  snapshot(topic: Topic, timeoutMs: number): Promise<Snapshot> {
    return this.#readings.snapshot(topic, timeoutMs);
  }

  measureDepth(topic: Topic, timeoutMs: number): Promise<DepthReading> {
    return this.#readings.measureDepth(topic, timeoutMs);
  }

  async loadDetector(modelPath: string): Promise<DetectorInfo> {
    return (await this.#detectors.get(modelPath)).info;
  }

  /** Starts afresh, with nobody known. */
  watchPeople(modelPath: string): void {
    this.stopWatching();
    this.#watch = { finder: new PeopleFinder(this.boards), modelPath };
    this.tuneTo(this.#topics);
  }

  stopWatching(): void {
    this.#watch?.finder.choose(undefined);
    this.#watch = undefined;
    this.tuneTo(this.#topics);
  }

  chooseTarget(trackId: number): void {
    this.#watch?.finder.choose(trackId);
  }

  people(): PeopleReport | undefined {
    const nowMs = this.clock.nowMs();
    const problem = this.#camera.color?.problem ?? this.#watch?.problem;
    return this.#watch && { ...describePeople(this.#watch.finder, this.boards.poses.at(nowMs), nowMs), problem };
  }

  /** Frames that arrive during inference replace each other, so nothing queues. */
  async #processNewest(): Promise<void> {
    for (;;) {
      const [watch, feed] = [this.#watch, this.#camera.color];
      const frame = feed?.newest;
      if (!watch || !frame || frame === this.#lastFrame || this.clock.nowMs() < this.#pausedUntilMs) return;
      this.#lastFrame = frame;
      try {
        await feed.holding(frame, () => this.#process(frame, watch.finder, watch.modelPath));
        watch.problem = undefined;
      } catch (error) {
        if (watch.problem !== messageOf(error)) this.listener.onProblem(messageOf(error));
        watch.problem = messageOf(error);
        if (codeOf(error) === "bad_image") continue;
        this.#detectors.discard();
        this.#pausedUntilMs = this.clock.nowMs() + RESTART_DELAY_MS;
      }
    }
  }

  async #process(frame: Frame, finder: PeopleFinder, modelPath: string): Promise<void> {
    const { message, receivedAtMs } = frame;
    const detector = await this.#detectors.get(modelPath);
    const picture = "encoding" in message ? pictureOfImage(message) : await this.#decoder.decode(message.data);
    await finder.process(detector, { picture, receivedAtMs, view: () => this.#camera.viewOf(frame, picture) });
  }
}
