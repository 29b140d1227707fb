import { distanceBetween, type Pose2, wrapAngle } from "../platform/geometry.ts";
import type { PeopleFinder } from "./people-finder.ts";

export interface Person {
  id: number;
  /** From the camera, along the floor. */
  rangeM: number;
  /** From straight ahead; left is positive. */
  bearingRad: number;
  score: number;
  sightings: number;
  unseenMs: number;
}

export interface PeopleReport {
  /** Nearest first. Includes those seen lately and now out of sight. */
  people: Person[];
  framesProcessed: number;
  detections: number;
  problem?: string;
}

export function describePeople(finder: PeopleFinder, pose: Pose2, nowMs: number): PeopleReport {
  const people = [...finder.tracker.tracks.values()].map(({ id, position, last, sightings, seenAtMs }) => ({
    id,
    rangeM: distanceBetween(position, last.camera),
    bearingRad: wrapAngle(Math.atan2(position.yM - pose.yM, position.xM - pose.xM) - pose.yawRad),
    score: last.score,
    sightings,
    unseenMs: nowMs - seenAtMs,
  }));
  const { framesProcessed, detections } = finder;
  return { people: people.sort((a, b) => a.rangeM - b.rangeM), framesProcessed, detections };
}
