import { distanceBetween, type Point2 } from "../platform/geometry.ts";
import { type Appearance, blendInto, similarity } from "./appearance.ts";
import type { Box } from "./picture.ts";
import { WalkFilter } from "./walk-filter.ts";

/** One person in one frame. Positions are in the odometry frame. */
export interface Sighting {
  box: Box;
  score: number;
  position: Point2;
  camera: Point2;
  appearance: Appearance;
}

const MIN_SCORE_TO_START = 0.5;
const FORGET_AFTER_MS = 10_000;
const GATE_M = 0.6;
const GATE_GROWTH_MPS = 1;
const MAX_GATE_M = 2.5;
/** After a gap this long, being in the right place is not enough: the clothes must match too. */
const CONTINUITY_MS = 500;
const MIN_SIMILARITY = { continuous: 0.6, afterGap: 0.9 };
const APPEARANCE_WEIGHT = 4;
const APPEARANCE_MEMORY_MS = 1000;

export class Track {
  readonly #filter: WalkFilter;
  readonly #appearance: Appearance;
  sightings = 1;

  constructor(
    readonly id: number,
    public last: Sighting,
    public seenAtMs: number,
  ) {
    this.#filter = new WalkFilter(last.position, seenAtMs);
    this.#appearance = last.appearance.slice();
  }

  get velocity(): WalkFilter["velocity"] {
    return this.#filter.velocity;
  }

  /** The newest bearing, which is precise and must not lag, at the filtered range, since depth is noisy. */
  get position(): Point2 {
    const { camera, position } = this.last;
    const stretch = distanceBetween(this.#filter.position, camera) / distanceBetween(position, camera);
    return { xM: camera.xM + (position.xM - camera.xM) * stretch, yM: camera.yM + (position.yM - camera.yM) * stretch };
  }

  /** How unlike this track a sighting is. Infinite when it cannot be the same person. */
  mismatch(sighting: Sighting, atMs: number): number {
    const gapMs = atMs - this.seenAtMs;
    const gateM = Math.min(MAX_GATE_M, GATE_M + (GATE_GROWTH_MPS * gapMs) / 1000);
    const offsetM = distanceBetween(this.#filter.predict(atMs), sighting.position);
    const likeness = similarity(this.#appearance, sighting.appearance);
    const isPossible =
      offsetM < gateM && likeness > (gapMs > CONTINUITY_MS ? MIN_SIMILARITY.afterGap : MIN_SIMILARITY.continuous);
    return isPossible ? offsetM / GATE_M + APPEARANCE_WEIGHT * (1 - likeness) : Number.POSITIVE_INFINITY;
  }

  extend(sighting: Sighting, atMs: number): void {
    this.#filter.update(sighting.position, atMs);
    blendInto(
      this.#appearance,
      sighting.appearance,
      Math.min(0.3, Math.max(0, atMs - this.seenAtMs) / APPEARANCE_MEMORY_MS),
    );
    this.last = sighting;
    this.seenAtMs = atMs;
    this.sightings++;
  }
}

/** Gives the people seen identities that last from frame to frame. */
export class Tracker {
  readonly tracks = new Map<number, Track>();
  #lastId = 0;

  update(sightings: Sighting[], atMs: number): void {
    for (const track of this.tracks.values()) if (atMs - track.seenAtMs > FORGET_AFTER_MS) this.tracks.delete(track.id);

    // A track that this frame has already extended, in an earlier look at it, has no second person.
    const open = new Set([...this.tracks.values()].filter(({ seenAtMs }) => seenAtMs !== atMs));
    const unclaimed = new Set(sightings);
    const pairs = [...open]
      .flatMap((track) => sightings.map((sighting) => ({ track, sighting, cost: track.mismatch(sighting, atMs) })))
      .filter(({ cost }) => Number.isFinite(cost))
      .sort((a, b) => a.cost - b.cost);
    for (const { track, sighting } of pairs) {
      if (open.has(track) && unclaimed.delete(sighting) && open.delete(track)) track.extend(sighting, atMs);
    }
    for (const sighting of unclaimed) {
      if (sighting.score >= MIN_SCORE_TO_START)
        this.tracks.set(++this.#lastId, new Track(this.#lastId, sighting, atMs));
    }
  }
}
