import type { Boards } from "../control/boards.ts";
import { NEVER_MS, NO_TARGET } from "../control/signals.ts";
import { describeAppearance } from "./appearance.ts";
import type { View } from "./camera.ts";
import type { Detection, Detector, Query } from "./detector/detector.ts";
import { lookAt, lookEverywhere } from "./detector/look.ts";
import { cameraPosition, locatePerson } from "./locate.ts";
import { intersectionOverUnion, type Picture } from "./picture.ts";
import { type Track, Tracker } from "./tracker.ts";
import { isCutOff, windowAround } from "./window.ts";

export interface Shot {
  picture: Picture;
  receivedAtMs: number;
  /** Asked for after each inference, when the frame's depth is most likely to have come. */
  view(): View;
}

const PEOPLE: Query = { label: "person", minScore: 0.3 };
const SWEEP_PERIOD_MS = 500;
const WINDOW_LIFETIME_MS = 500;
const SAME_PERSON_IOU = 0.4;
const INTERVAL_SMOOTHING = 0.2;
const MAX_INTERVAL_MS = 300;

/** Tracks people from frame to frame, and tells the control loop where the chosen one is. */
export class PeopleFinder {
  readonly tracker = new Tracker();
  targetId?: number;
  framesProcessed = 0;
  detections = 0;
  #sweptAtMs = NEVER_MS;

  constructor(private readonly boards: Boards) {
    this.choose(undefined);
  }

  get target(): Track | undefined {
    return this.targetId === undefined ? undefined : this.tracker.tracks.get(this.targetId);
  }

  choose(trackId: number | undefined): void {
    this.targetId = trackId;
    const { frameAtMs, frameIntervalMs, hasRange } = this.boards.target.value;
    Object.assign(this.boards.target.value, NO_TARGET, { frameAtMs, frameIntervalMs, hasRange });
    this.boards.target.publish();
  }

  /** A small window round the target steers the robot. The whole frame is swept now and then, after that answer is out. */
  async process(detector: Detector, shot: Shot): Promise<void> {
    const { picture, receivedAtMs } = shot;
    const known = this.target;
    let absorbed: Detection[] = [];
    let capturedAtMs: number | undefined;
    const absorb = (detections: Detection[]): boolean => {
      const view = { ...shot.view(), ...(capturedAtMs === undefined ? {} : { capturedAtMs }) };
      capturedAtMs = view.capturedAtMs;
      const fresh = detections.filter(
        ({ box }) => !absorbed.some((old) => intersectionOverUnion(old.box, box) > SAME_PERSON_IOU),
      );
      absorbed = [...absorbed, ...fresh];
      this.#track(fresh, picture, view);
      return this.#report(absorbed, receivedAtMs, view);
    };

    let isFound = false;
    if (known && detector.info.isResizable && receivedAtMs - this.boards.target.value.seenAtMs < WINDOW_LIFETIME_MS) {
      const { region, size } = windowAround(known.last.box, picture);
      const detections = await lookAt(detector, picture, region, size, PEOPLE);
      isFound = absorb(detections.filter(({ box }) => !isCutOff(box, region, picture)));
    }
    if (!isFound || receivedAtMs - this.#sweptAtMs >= SWEEP_PERIOD_MS) {
      this.#sweptAtMs = receivedAtMs;
      absorb(await lookEverywhere(detector, picture, PEOPLE));
    }
    this.framesProcessed++;
    this.detections += absorbed.length;
  }

  #track(detections: Detection[], picture: Picture, view: View): void {
    const camera = cameraPosition(view);
    const sightings = detections.flatMap(({ box, score }) => {
      const position = locatePerson(box, view);
      return position ? [{ box, score, position, camera, appearance: describeAppearance(picture, box) }] : [];
    });
    this.tracker.update(sightings, view.capturedAtMs);
  }

  /** True if the target is in this frame. */
  #report(detections: Detection[], receivedAtMs: number, view: View): boolean {
    const { target: record, doorbell, odometry } = this.boards;
    const [board, track] = [record.value, this.target];
    const isSeen = track?.seenAtMs === view.capturedAtMs;
    if (board.seenAtMs === receivedAtMs) return isSeen;

    if (board.frameAtMs !== receivedAtMs) {
      const intervalMs = Math.min(receivedAtMs - board.frameAtMs, MAX_INTERVAL_MS);
      board.frameIntervalMs += INTERVAL_SMOOTHING * (intervalMs - board.frameIntervalMs);
    }
    board.frameAtMs = receivedAtMs;
    const isUnmeasured = ({ box }: Detection): boolean =>
      track !== undefined && intersectionOverUnion(box, track.last.box) > SAME_PERSON_IOU && !locatePerson(box, view);
    board.hasRange = Number(view.depth !== undefined && (isSeen || !detections.some(isUnmeasured)));
    if (isSeen) {
      // Without odometry, the robot's own motion would pass for the person's.
      const velocity = odometry.refresh().receivedAtMs === NEVER_MS ? {} : track.velocity;
      const times = { seenAtMs: receivedAtMs, capturedAtMs: view.capturedAtMs };
      Object.assign(board, track.position, velocity, times, { cameraXM: view.mount.translation.x });
    }
    record.publish();
    if (isSeen || !board.hasRange) doorbell.ring();
    return isSeen;
  }
}
