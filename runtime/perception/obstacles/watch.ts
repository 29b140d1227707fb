import type { Config } from "../../config/schema.ts";
import type { Boards } from "../../control/boards.ts";
import { NEVER_MS } from "../../control/signals.ts";
import type { Cancel, Clock } from "../../platform/clock.ts";
import type { Pose2 } from "../../platform/geometry.ts";
import type { SensorTopics } from "../../ros/find-sensors.ts";
import { type CameraInfo, type Header, type Image, type LaserScan, secondsOf } from "../../ros/messages.ts";
import { StaticFrames } from "../../ros/static-frames.ts";
import { Feed } from "../../ros/topics.ts";
import { IDENTITY } from "../../ros/transform.ts";
import type { Transport } from "../../ros/transport.ts";
import { captureTimeMs } from "../capture-time.ts";
import { DepthImage } from "../depth.ts";
import { lensOf } from "../lens.ts";
import { DepthObstacles } from "./depth.ts";
import { type Coverage, PolarObstacles } from "./polar.ts";
import { addScan } from "./scan.ts";

type Source = "scan" | "depth";

/** What each sensor is taken to cover before its first reading. */
const PRESUMED: Record<Source, Coverage> = {
  scan: { coversFront: 1, coversBack: 1, coversSides: 1 },
  depth: { coversFront: 1, coversBack: 0, coversSides: 0 },
};
/** The guard's reaction time allows for 15 frames a second, so a faster camera's extra frames are skipped. */
const MIN_DEPTH_PERIOD_MS = 55;
/** Depth is a heavy stream, so it is read only from the first motion until this long after the last. */
const DEPTH_LINGER_MS = 30_000;
const MAX_EARLY_FRAMES = 5;

/** Feeds the guard from the lidar and the depth camera. */
export class ObstacleWatch {
  readonly #scan: Feed<LaserScan>;
  readonly #depth: Feed<Image>;
  readonly #depthInfo: Feed<CameraInfo>;
  readonly #frames: StaticFrames;
  readonly #polar: PolarObstacles;
  readonly #depthObstacles: DepthObstacles;
  readonly #lastStampsS = { scan: 0, depth: 0 };
  #topics: SensorTopics = {};
  #info?: CameraInfo;
  #needsDepth = false;
  #cancelRest?: Cancel;
  #odometryJumps = 0;
  #earlyFrames = 0;

  constructor(
    transport: Transport,
    private readonly boards: Boards,
    private readonly clock: Clock,
    private readonly config: Config,
    onProblem: (problem: string) => void,
  ) {
    const onInfo = (info: CameraInfo): void => {
      this.#info = { ...info, k: info.k.slice() };
    };
    this.#scan = new Feed(transport, { onMessage: (scan) => this.#onScan(scan), onProblem });
    this.#depth = new Feed(transport, { onMessage: (image) => this.#onDepth(image), onProblem });
    this.#depthInfo = new Feed(transport, { onMessage: onInfo, onProblem });
    this.#frames = new StaticFrames(transport, onProblem);
    this.#polar = new PolarObstacles(config.robot.footprint);
    this.#depthObstacles = new DepthObstacles(config);
  }

  tuneTo(topics: SensorTopics): void {
    this.#topics = topics;
    const { use_scan: usesScan, use_depth: usesDepth } = this.config.guard;
    const { scan, depth } = this.config.robot.topics;
    if (usesScan && (topics.scan || scan)) this.#expect("scan");
    if (usesDepth && (topics.depth || depth)) this.#expect("depth");
    const readsDepth = usesDepth && this.#needsDepth;
    this.#frames.tuneTo(topics.staticTransforms);
    this.#scan.tuneTo(usesScan ? topics.scan : undefined);
    this.#depthInfo.tuneTo(readsDepth ? (topics.depthInfo ?? topics.colorInfo) : undefined);
    this.#depth.tuneTo(readsDepth ? topics.depth : undefined);
  }

  setMoving(isMoving: boolean): void {
    const need = (needsDepth: boolean): void => {
      this.#needsDepth = needsDepth;
      this.tuneTo(this.#topics);
    };
    this.#cancelRest?.();
    if (isMoving) need(true);
    else this.#cancelRest = this.clock.after(DEPTH_LINGER_MS, () => need(false));
  }

  #expect(source: Source): void {
    const board = this.boards[source];
    if (board.value.isExpected) return;
    Object.assign(board.value, PRESUMED[source], { isExpected: 1 });
    board.publish();
  }

  #onScan(scan: LaserScan): void {
    const mount = this.#frames.toBase(scan.header.frame_id) ?? IDENTITY;
    this.#publish("scan", scan.header, () => addScan(scan, mount, this.config.robot.footprint, this.#polar));
  }

  #onDepth(message: Image): void {
    const nowMs = this.clock.nowMs();
    const { receivedAtMs } = this.boards.depth.value;
    // The first frames wait for the calibration and the mount that are on their way, since the floor is fitted to them.
    const isEarly =
      receivedAtMs === NEVER_MS && this.#earlyFrames++ < MAX_EARLY_FRAMES && this.#isCalibrationDue(message);
    if (isEarly || nowMs - receivedAtMs < MIN_DEPTH_PERIOD_MS) return;

    const { jumps } = this.boards.odometry.value;
    if (jumps !== this.#odometryJumps) this.#depthObstacles.memory.clear();
    this.#odometryJumps = jumps;
    const image = new DepthImage(message);
    const shot = {
      image,
      lens: lensOf(this.#info, image),
      mount: this.#frames.opticalToBase(message.header.frame_id),
      nowMs,
    };
    this.#publish("depth", message.header, (pose) => this.#depthObstacles.add({ ...shot, pose }, this.#polar));

    const { floor } = this.#depthObstacles;
    if (!floor) return;
    Object.assign(this.boards.floor.value, {
      isKnown: 1,
      heightM: floor.heightM,
      upX: floor.up.x,
      upY: floor.up.y,
      upZ: floor.up.z,
    });
    this.boards.floor.publish();
  }

  #isCalibrationDue({ header }: Image): boolean {
    const awaitsMount = this.#topics.staticTransforms !== undefined && !this.#frames.toBase(header.frame_id);
    return awaitsMount || (this.#depthInfo.topic !== undefined && !this.#info);
  }

  #publish(source: Source, header: Header, fill: (pose: Pose2) => Coverage): void {
    const [stampS, receivedAtMs] = [secondsOf(header.stamp), this.clock.nowMs()];
    if (stampS !== 0 && stampS === this.#lastStampsS[source]) throw new Error("it repeats the last one's stamp");
    this.#lastStampsS[source] = stampS;
    const pose = this.boards.poses.at(captureTimeMs(stampS, receivedAtMs, this.boards, this.clock));
    this.#polar.clear();
    const board = this.boards[source];
    Object.assign(board.value, fill(pose), { receivedAtMs });
    this.#polar.writeTo(board, pose);
    board.publish();
  }
}
