import type { Cancel, Clock } from "../../platform/clock.ts";
import type { Detector } from "./detector.ts";

export type DetectorFactory = (modelPath: string) => Promise<Detector>;

const IDLE_TIMEOUT_MS = 60_000;

/** Starts the detector when it is needed, and frees its memory when it has long been unused. */
export class DetectorKeeper {
  #detector?: Promise<Detector>;
  #cancelIdleTimer?: Cancel;

  constructor(
    private readonly create: DetectorFactory,
    private readonly clock: Clock,
  ) {}

  async get(modelPath: string): Promise<Detector> {
    this.#detector ??= this.create(modelPath);
    const detector = await this.#detector.catch((error) => {
      this.#detector = undefined;
      throw error;
    });
    this.#cancelIdleTimer?.();
    this.#cancelIdleTimer = this.clock.after(IDLE_TIMEOUT_MS, () => this.discard());
    return detector;
  }

  /** The next `get` starts a new one. */
  discard(): void {
    this.#detector?.then(
      (detector) => detector.close(),
      () => {},
    );
    this.#detector = undefined;
  }
}
