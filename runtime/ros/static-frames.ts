import type { TransformStamped } from "./messages.ts";
import { Feed } from "./topics.ts";
import { compose, IDENTITY, invert, OPTICAL_TO_BODY, rotate, type Transform } from "./transform.ts";
import type { Topic, Transport } from "./transport.ts";

/** Each node that publishes static transforms has its own latched message, and all are wanted. */
const MAX_PUBLISHERS = 64;
const MAX_CHAIN = 64;
const BASE_FRAMES = ["base_footprint", "base_link"];

/** Where the robot's fixed parts are, from `/tf_static`. */
export class StaticFrames {
  readonly #links = new Map<string, { parent: string; transform: Transform }>();
  readonly #feed: Feed<{ transforms: TransformStamped[] }>;

  constructor(transport: Transport, onProblem: (problem: string) => void) {
    const onMessage = ({ transforms }: { transforms: TransformStamped[] }): void => {
      for (const { header, child_frame_id, transform } of transforms) {
        this.#links.set(child_frame_id, { parent: header.frame_id, transform });
      }
    };
    this.#feed = new Feed(transport, { onMessage, onProblem }, MAX_PUBLISHERS);
  }

  tuneTo(topic: Topic | undefined): void {
    this.#feed.tuneTo(topic);
  }

  /** From `frame` to the base, or undefined when TF does not join them. */
  toBase(frame: string): Transform | undefined {
    const sensor = this.#toRoot(frame);
    const frames = [sensor.root, ...this.#links.keys()];
    const base = BASE_FRAMES.flatMap((name) => frames.filter((known) => known === name || known.endsWith(`/${name}`)))
      .map((name) => this.#toRoot(name))
      .find(({ root }) => root === sensor.root);
    return base && compose(invert(base.transform), sensor.transform);
  }

  /** Like `toBase`, for an image's frame. Some simulators give the camera's body frame, known by its upward z axis. */
  opticalToBase(frame: string): Transform | undefined {
    const transform = this.toBase(frame);
    const isBodyFrame = transform && rotate(transform.rotation, { x: 0, y: 0, z: 1 }).z > Math.SQRT1_2;
    return isBodyFrame ? compose(transform, OPTICAL_TO_BODY) : transform;
  }

  #toRoot(frame: string): { root: string; transform: Transform } {
    let [root, transform] = [frame, IDENTITY];
    for (let i = 0, link = this.#links.get(root); link && i < MAX_CHAIN; i++, link = this.#links.get(root)) {
      [root, transform] = [link.parent, compose(link.transform, transform)];
    }
    return { root, transform };
  }
}
