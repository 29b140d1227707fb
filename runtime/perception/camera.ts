import type { Boards } from "../control/boards.ts";
import type { Clock } from "../platform/clock.ts";
import type { Pose2 } from "../platform/geometry.ts";
import type { SensorTopics } from "../ros/find-sensors.ts";
import type { CameraInfo, Image } from "../ros/messages.ts";
import { StaticFrames } from "../ros/static-frames.ts";
import { Feed, isSameTopic } from "../ros/topics.ts";
import { cameraMount, OPTICAL_TO_BODY, type Transform } from "../ros/transform.ts";
import type { Topic, Transport } from "../ros/transport.ts";
import { captureTimeMs } from "./capture-time.ts";
import { DepthImage } from "./depth.ts";
import type { Size } from "./detector/detector.ts";
import type { FeedLease, Frame, ImageFeed, ImageFeeds } from "./image-feed.ts";
import { isCalibrated, type Lens, lensOf } from "./lens.ts";

/** All that is needed to place what a frame shows in the world. */
export interface View {
  capturedAtMs: number;
  pose: Pose2;
  lens: Lens;
  /** From the optical frame to the base. */
  mount: Transform;
  depth?: { image: DepthImage; lens: Lens };
}

const MAX_DEPTH_GAP_MS = 250;

/** The colour and depth streams, with their calibration and mount. */
export class Camera {
  readonly #leases: { color?: FeedLease; depth?: FeedLease } = {};
  readonly #infos: { color?: CameraInfo; depth?: CameraInfo } = {};
  readonly #infoFeeds: Record<"color" | "depth", Feed<CameraInfo>>;
  readonly #frames: StaticFrames;

  constructor(
    transport: Transport,
    private readonly feeds: ImageFeeds,
    private readonly boards: Boards,
    private readonly clock: Clock,
    private readonly onFrame: () => void,
    onProblem: (problem: string) => void,
  ) {
    const infoFeed = (stream: "color" | "depth"): Feed<CameraInfo> => {
      const onMessage = (info: CameraInfo): void => {
        this.#infos[stream] = { ...info, k: info.k.slice() };
      };
      return new Feed(transport, { onMessage, onProblem });
    };
    this.#infoFeeds = { color: infoFeed("color"), depth: infoFeed("depth") };
    this.#frames = new StaticFrames(transport, onProblem);
  }

  get color(): ImageFeed | undefined {
    return this.#leases.color?.feed;
  }

  tuneTo(topics: SensorTopics): void {
    this.#lease("color", topics.color);
    this.#lease("depth", topics.depth);
    this.#infoFeeds.color.tuneTo(topics.colorInfo);
    this.#infoFeeds.depth.tuneTo(topics.depthInfo);
    this.#frames.tuneTo(topics.staticTransforms);
  }

  /** Best taken after inference, when the frame's own depth has had time to arrive. Valid until the thread next waits. */
  viewOf(frame: Frame, size: Size): View {
    const capturedAtMs = this.#captureTimeMs(frame);
    return {
      capturedAtMs,
      pose: this.boards.poses.at(capturedAtMs),
      lens: lensOf(this.#infos.color, size),
      mount: this.#mountOf(frame),
      depth: this.#depthAt(capturedAtMs),
    };
  }

  #lease(stream: "color" | "depth", topic: Topic | undefined): void {
    const old = this.#leases[stream];
    if (isSameTopic(old?.feed.topic, topic)) return;
    old?.feed.listeners.delete(this.onFrame);
    old?.release();
    this.#leases[stream] = topic && this.feeds.lease(topic);
    if (stream === "color") this.color?.listeners.add(this.onFrame);
  }

  #captureTimeMs({ stampS, receivedAtMs }: Frame): number {
    return captureTimeMs(stampS, receivedAtMs, this.boards, this.clock);
  }

  /** From TF, or else from the floor that the depth camera sees, or else level at the base's centre. */
  #mountOf(frame: Frame): Transform {
    const { isKnown, heightM, upZ } = this.boards.floor.refresh();
    const fromFloor = isKnown ? cameraMount(0, heightM, -Math.asin(upZ)) : OPTICAL_TO_BODY;
    return this.#frames.opticalToBase(frame.message.header.frame_id) ?? fromFloor;
  }

  #depthAt(capturedAtMs: number): View["depth"] {
    const gapMs = (frame: Frame): number => Math.abs(this.#captureTimeMs(frame) - capturedAtMs);
    const [nearest] = this.#leases.depth?.feed.frames.toSorted((a, b) => gapMs(a) - gapMs(b)) ?? [];
    if (!nearest || gapMs(nearest) > MAX_DEPTH_GAP_MS) return undefined;
    const image = new DepthImage(nearest.message as Image);
    // Depth with no calibration of its own is taken to be aligned with colour.
    return { image, lens: lensOf(isCalibrated(this.#infos.depth) ? this.#infos.depth : this.#infos.color, image) };
  }
}
