import type { Cancel, Clock } from "../platform/clock.ts";
import { type CompressedImage, type Image, secondsOf } from "../ros/messages.ts";
import { subscribeTo } from "../ros/topics.ts";
import type { Topic, Transport } from "../ros/transport.ts";

export interface Frame {
  message: Image | CompressedImage;
  stampS: number;
  receivedAtMs: number;
}

/** Enough to pair a colour frame with its depth after inference. */
const KEPT_FRAMES = 4;
/** A feed outlives its last user by this long, so that a run of snapshots subscribes once. */
const LINGER_MS = 5000;

/** The newest few frames of one topic, in reused buffers. A frame is valid until the thread next waits, unless held. */
export class ImageFeed {
  /** Oldest first. */
  readonly frames: Frame[] = [];
  readonly listeners = new Set<() => void>();
  readonly #held = new Set<Frame>();
  /** Why the newest message was of no use, if it was not. */
  problem?: string;

  constructor(
    readonly topic: Topic,
    private readonly clock: Clock,
  ) {}

  get newest(): Frame | undefined {
    return this.frames.at(-1);
  }

  add(message: Image | CompressedImage): void {
    const stampS = secondsOf(message.header.stamp);
    // A hung driver resends its last frame. Some drivers never stamp theirs, and those cannot be told apart.
    if (stampS !== 0 && stampS === this.newest?.stampS) {
      this.problem = `${this.topic.name} repeats one frame with an unchanged stamp.`;
      return;
    }
    const receivedAtMs = this.clock.nowMs();
    const data = this.#bufferFor(message.data.length);
    data.set(message.data);
    this.problem = undefined;
    this.frames.push({ message: { ...message, data }, stampS, receivedAtMs });
    for (const listener of this.listeners) listener();
  }

  async holding<T>(frame: Frame, work: () => Promise<T>): Promise<T> {
    const hold = { ...frame };
    this.#held.add(hold);
    try {
      return await work();
    } finally {
      this.#held.delete(hold);
    }
  }

  #bufferFor(length: number): Uint8Array {
    const buffer = this.frames.length === KEPT_FRAMES ? this.frames.shift()!.message.data.buffer : undefined;
    const isFree = ![...this.#held].some(({ message }) => message.data.buffer === buffer);
    // JPEG frames vary in length, so a new buffer gets room to spare.
    return new Uint8Array(
      buffer && isFree && buffer.byteLength >= length ? buffer : new ArrayBuffer(Math.ceil(length * 1.2)),
      0,
      length,
    );
  }
}

export interface FeedLease {
  feed: ImageFeed;
  release: Cancel;
}

/** Subscribes to each image topic once, and only while something needs it. */
export class ImageFeeds {
  readonly #open = new Map<string, { feed: ImageFeed; users: number; unsubscribe: Cancel; cancelClosing?: Cancel }>();

  constructor(
    private readonly transport: Transport,
    private readonly clock: Clock,
  ) {}

  lease(topic: Topic): FeedLease {
    const key = `${topic.name} ${topic.type}`;
    const entry = this.#open.getOrInsertComputed(key, () => {
      const feed = new ImageFeed(topic, this.clock);
      const unsubscribe = subscribeTo<Image | CompressedImage>(this.transport, topic, {
        onMessage: (message) => feed.add(message),
        onProblem: (problem) => {
          feed.problem = problem;
        },
      });
      return { feed, users: 0, unsubscribe };
    });
    entry.users++;
    entry.cancelClosing?.();
    const release = (): void => {
      if (--entry.users > 0) return;
      entry.cancelClosing = this.clock.after(LINGER_MS, () => {
        entry.unsubscribe();
        this.#open.delete(key);
      });
    };
    return { feed: entry.feed, release };
  }
}
