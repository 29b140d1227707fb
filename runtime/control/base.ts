import { type Cancel, type Clock, every, waitFor } from "../platform/clock.ts";
import type { Point2 } from "../platform/geometry.ts";
import { ODOMETRY_TIMEOUT_MS } from "./arbiter.ts";
import type { Boards } from "./boards.ts";
import {
  ENDINGS,
  type Ending,
  GUARD_CAUSES,
  type GuardCause,
  HOLDS,
  type Hold,
  type Intent,
  isFresh,
  MODE,
  NO_INTENT,
  type OdometryState,
  type Velocity,
} from "./signals.ts";

const HEARTBEAT_PERIOD_MS = 20;
const SETTLE_TIMEOUT_MS = 1500;
const STILL_MPS = 0.01;
const STILL_RADPS = 0.02;

export type Order = Partial<Omit<Intent, "id" | "mode" | "expiresAtMs">> & {
  mode: "drive" | "pursue" | "steer";
  durationMs: number;
};

/** A motion that a newer one takes over never reaches an ending of the control loop's. */
export type MotionEnding = Exclude<Ending, "running"> | "replaced";

export interface GuardReport extends Point2 {
  cause: GuardCause;
  share: number;
}

export interface Motion {
  readonly ended: Promise<MotionEnding>;
  /** Changes the order. Its duration counts from now. */
  adjust(changes: Partial<Omit<Order, "mode">>): void;
  /** Does nothing once the motion has ended, so it never stops a later one. */
  stop(): void;
}

/** The main thread's side of the control loop. It holds no policy: the governor decides who may call it. */
export class Base {
  #running?: { id: number; finish(ending: MotionEnding): void };

  constructor(
    readonly boards: Boards,
    private readonly clock: Clock,
    isShadow: boolean,
  ) {
    boards.authority.value.isShadow = Number(isShadow);
  }

  get command(): Velocity {
    const { linearMps, angularRadps } = this.boards.report.refresh();
    return { linearMps, angularRadps };
  }

  get hold(): Hold {
    return HOLDS[this.boards.report.refresh().hold]!;
  }

  get guard(): GuardReport {
    const { guardCause, guardShare, guardXM, guardYM } = this.boards.report.refresh();
    return { cause: GUARD_CAUSES[guardCause]!, share: guardShare, xM: guardXM, yM: guardYM };
  }

  get isMoving(): boolean {
    return this.#running !== undefined;
  }

  /** Undefined when there is none, or it is stale. */
  get odometry(): OdometryState | undefined {
    const odometry = this.boards.odometry.refresh();
    return isFresh(odometry.receivedAtMs, this.clock.nowMs(), ODOMETRY_TIMEOUT_MS) ? { ...odometry } : undefined;
  }

  authorize({ armed, estopped }: { armed: boolean; estopped: boolean }): void {
    Object.assign(this.boards.authority.value, { armed: Number(armed), estopped: Number(estopped) });
    this.boards.authority.publish();
    this.boards.doorbell.ring();
    if (estopped) this.#running?.finish("emergency_stop");
    else if (!armed && this.#running) this.stop("disarmed");
  }

  move({ mode, ...order }: Order): Motion {
    this.#running?.finish("replaced");
    const id = this.boards.intent.value.id + 1;
    const { promise: ended, resolve } = Promise.withResolvers<MotionEnding>();
    const stopBeating: Cancel = every(this.clock, HEARTBEAT_PERIOD_MS, () => this.#beat());
    const finish = (ending: MotionEnding): void => {
      stopBeating();
      this.#running = undefined;
      resolve(ending);
    };
    const adjust = ({ durationMs, ...numbers }: Partial<Order>): void => {
      if (this.#running?.id !== id) return;
      const expiry = durationMs === undefined ? {} : { expiresAtMs: this.clock.nowMs() + durationMs };
      this.#send({ ...numbers, ...expiry, id, mode: MODE[mode] });
    };

    this.#running = { id, finish };
    this.#beat();
    Object.assign(this.boards.intent.value, NO_INTENT);
    adjust(order);
    return { ended, adjust, stop: () => void (this.#running?.id === id && this.stop()) };
  }

  /** Ends any motion, and sends zeros even if there was none. */
  stop(ending: MotionEnding = "stopped"): void {
    this.#send({ ...NO_INTENT, id: this.boards.intent.value.id + 1 });
    this.#running?.finish(ending);
  }

  /** Waits until odometry that is newer than this call shows the base still, or a new motion begins. */
  async settle(): Promise<boolean> {
    const sinceMs = this.clock.nowMs();
    const isStill = (odometry?: OdometryState): boolean =>
      odometry !== undefined &&
      odometry.receivedAtMs > sinceMs &&
      Math.abs(odometry.linearMps) < STILL_MPS &&
      Math.abs(odometry.angularRadps) < STILL_RADPS;
    const isOver = (): boolean => this.#running !== undefined || !this.odometry || isStill(this.odometry);
    await waitFor(this.clock, isOver, { timeoutMs: SETTLE_TIMEOUT_MS, periodMs: 5 });
    return isStill(this.odometry);
  }

  #send(intent: Partial<Intent>): void {
    Object.assign(this.boards.intent.value, intent);
    this.boards.intent.publish();
    this.boards.doorbell.ring();
  }

  #beat(): void {
    this.boards.authority.value.heartbeatMs = this.clock.nowMs();
    this.boards.authority.publish();
    const report = this.boards.report.refresh();
    const ending = ENDINGS[report.ending]!;
    if (report.intentId === this.#running?.id && ending !== "running") this.#running.finish(ending);
  }
}
