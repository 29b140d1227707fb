import type { Cancel, Clock } from "../platform/clock.ts";

const CAPACITY = 1024;

export interface RobotEvent {
  /** Counts up from 1. Pass the last one seen to `since`. */
  cursor: number;
  time: string;
  type: string;
  message: string;
}

/** What has happened on the robot lately. */
export class EventLog {
  readonly #events: RobotEvent[] = [];
  readonly #listeners = new Set<(event: RobotEvent) => void>();
  #cursor = 0;

  constructor(private readonly clock: Clock) {}

  add(type: string, message: string): void {
    const event = { cursor: ++this.#cursor, time: new Date(this.clock.wallMs()).toISOString(), type, message };
    if (this.#events.push(event) > CAPACITY) this.#events.shift();
    for (const listener of this.#listeners) listener(event);
  }

  since(cursor: number): RobotEvent[] {
    return this.#events.filter((event) => event.cursor > cursor);
  }

  latest(count: number): RobotEvent[] {
    return this.#events.slice(-count);
  }

  listen(listener: (event: RobotEvent) => void): Cancel {
    this.#listeners.add(listener);
    return () => this.#listeners.delete(listener);
  }
}
