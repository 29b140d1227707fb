import type { Zones } from "../config/schema.ts";
import type { Boards } from "../control/boards.ts";
import { hasZones } from "../control/zones.ts";
import type { Cancel, Clock } from "../platform/clock.ts";
import type { SensorTopics } from "../ros/find-sensors.ts";
import { type TransformStamped, yawOf } from "../ros/messages.ts";
import { Feed } from "../ros/topics.ts";
import type { Transport } from "../ros/transport.ts";

/** AMCL and SLAM repeat their correction with each scan. */
const LOCALISATION_TIMEOUT_MS = 3000;
/** Several nodes share `/tf`, and the one wanted must not be pushed out by the others. */
const TF_DEPTH = 32;

/** Follows where the odometry frame lies in the frame that the zones are drawn in. */
export class ZoneOriginWatch {
  /** The frame that odometry names, which tells our robot's correction from another's. */
  odometryFrame = "odom";
  readonly #feeds?: Record<"moving" | "fixed", Feed<{ transforms: TransformStamped[] }>>;
  #cancelExpiry?: Cancel;

  constructor(
    transport: Transport,
    private readonly boards: Boards,
    private readonly clock: Clock,
    private readonly zones: Zones,
    onProblem: (problem: string) => void,
  ) {
    if (zones.frame === "odom" || !hasZones(zones)) {
      this.#set({ isKnown: 1 });
      return;
    }
    const feed = (expires: boolean): Feed<{ transforms: TransformStamped[] }> =>
      new Feed(
        transport,
        { onMessage: ({ transforms }) => this.#onTransforms(transforms, expires), onProblem },
        TF_DEPTH,
      );
    this.#feeds = { moving: feed(true), fixed: feed(false) };
  }

  tuneTo(topics: SensorTopics): void {
    this.#feeds?.moving.tuneTo(topics.transforms);
    this.#feeds?.fixed.tuneTo(topics.staticTransforms);
  }

  #onTransforms(transforms: TransformStamped[], expires: boolean): void {
    const link = transforms.find(
      ({ header, child_frame_id }) => header.frame_id === this.zones.frame && child_frame_id === this.odometryFrame,
    );
    if (!link) return;
    const { translation, rotation } = link.transform;
    const origin = { xM: translation.x, yM: translation.y, yawRad: yawOf(rotation) };
    this.#set({ ...origin, isKnown: Number(Object.values(origin).every(Number.isFinite)) });
    this.#cancelExpiry?.();
    if (expires) this.#cancelExpiry = this.clock.after(LOCALISATION_TIMEOUT_MS, () => this.#set({ isKnown: 0 }));
  }

  #set(fields: Partial<Boards["zoneOrigin"]["value"]>): void {
    Object.assign(this.boards.zoneOrigin.value, fields);
    this.boards.zoneOrigin.publish();
  }
}
