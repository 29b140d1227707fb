import type { Clock } from "../platform/clock.ts";
import { PonsError } from "../platform/errors.ts";
import { roundTo } from "../platform/geometry.ts";
import type { Image } from "../ros/messages.ts";
import type { Topic } from "../ros/transport.ts";
import { DepthImage, partOf, quantile, sampleDepth } from "./depth.ts";
import type { Frame, ImageFeed, ImageFeeds } from "./image-feed.ts";
import { decodeFile, encodeJpeg, isJpeg } from "./image-files.ts";
import { MAX_PIXELS, pictureOfImage, wholeOf } from "./picture.ts";

export interface Snapshot {
  jpeg: Uint8Array;
  width: number;
  height: number;
  ageMs: number;
}

export interface DepthReading {
  /** Absent when too little of the region could be measured. */
  metres?: { near: number; median: number; min: number; max: number };
  sampleCount: number;
  validShare: number;
  encoding: string;
  width: number;
  height: number;
}

/** A frame this new is as good as the next. */
const FRESH_MS = 70;
/** Models see no more in a larger picture, and pay for it. */
const MAX_SNAPSHOT_SIDE = 1280;
/** The near side of what is ahead, past the few stray pixels that every depth camera has. */
const NEAR_QUANTILE = 0.12;
const MIN_VALID_SHARE = 0.05;
const DEPTH_GRID_SIDE = 96;

/** Single readings from any image topic. */
export class Readings {
  constructor(
    private readonly feeds: ImageFeeds,
    private readonly clock: Clock,
  ) {}

  snapshot(topic: Topic, timeoutMs: number): Promise<Snapshot> {
    return this.#withFrame(topic, timeoutMs, async ({ message, receivedAtMs }) => {
      // A camera's own JPEG passes through untouched.
      let jpeg =
        "encoding" in message
          ? encodeJpeg(pictureOfImage(message))
          : isJpeg(message.data)
            ? message.data.slice()
            : encodeJpeg(await decodeFile(message.data));
      const image = new Bun.Image(jpeg, { maxPixels: MAX_PIXELS });
      const { width, height } = await image.metadata();
      if (Math.max(width, height) > MAX_SNAPSHOT_SIDE) {
        jpeg = await image
          .resize(MAX_SNAPSHOT_SIDE, MAX_SNAPSHOT_SIDE, { fit: "inside", filter: "bilinear" })
          .jpeg()
          .bytes();
      }
      return { jpeg, width: image.width, height: image.height, ageMs: Math.round(this.clock.nowMs() - receivedAtMs) };
    });
  }

  /** Measures the central 30% of each axis. */
  measureDepth(topic: Topic, timeoutMs: number): Promise<DepthReading> {
    return this.#withFrame(topic, timeoutMs, async ({ message }) => {
      const { encoding, width, height } = message as Image;
      const depth = new DepthImage(message as Image);
      const samples = sampleDepth(depth, partOf(wholeOf(depth), 0.35, 0.35, 0.65, 0.65), DEPTH_GRID_SIDE);
      const at = (share: number): number => roundTo(quantile(samples, share), 3);
      const metres = { near: at(NEAR_QUANTILE), median: at(0.5), min: at(0), max: at(1) };
      const { validShare, sortedM } = samples;
      return {
        metres: validShare >= MIN_VALID_SHARE ? metres : undefined,
        sampleCount: sortedM.length,
        validShare,
        encoding,
        width,
        height,
      };
    });
  }

  async #withFrame<T>(topic: Topic, timeoutMs: number, use: (frame: Frame) => Promise<T>): Promise<T> {
    const { feed, release } = this.feeds.lease(topic);
    try {
      const isFresh = feed.newest && this.clock.nowMs() - feed.newest.receivedAtMs < FRESH_MS;
      if (!isFresh) await this.#nextFrame(feed, timeoutMs);
      const frame = feed.newest!;
      return await feed.holding(frame, () => use(frame));
    } finally {
      release();
    }
  }

  async #nextFrame(feed: ImageFeed, timeoutMs: number): Promise<void> {
    const { promise, resolve, reject } = Promise.withResolvers<void>();
    const cancelTimeout = this.clock.after(timeoutMs, () => {
      const cause = feed.problem ?? "Check that the camera's driver is running.";
      reject(new PonsError("no_frame", `No frame came on ${feed.topic.name} within ${timeoutMs} ms. ${cause}`));
    });
    feed.listeners.add(resolve);
    await promise.finally(() => {
      cancelTimeout();
      feed.listeners.delete(resolve);
    });
  }
}
