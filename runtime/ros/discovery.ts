import type { RobotConfig } from "../config/schema.ts";
import type { Cancel } from "../platform/clock.ts";
import { findBase } from "./find-base.ts";
import { findSensors, type SensorTopics } from "./find-sensors.ts";
import { summarizeTopics } from "./topics.ts";
import type { Endpoint, Topic, Transport } from "./transport.ts";

export interface RobotTopics extends SensorTopics {
  namespace?: string;
  /** Those of the other robots in the graph. */
  otherNamespaces: string[];
  velocity?: Topic;
  velocityProblem?: string;
}

export function findRobot(endpoints: Endpoint[], config: RobotConfig): RobotTopics {
  const topics = summarizeTopics(endpoints);
  const base = findBase(topics, config);
  const { namespace, otherNamespaces, velocity, problem } = base;
  return { namespace, otherNamespaces, velocity, velocityProblem: problem, ...findSensors(topics, config, base) };
}

/** Keeps track of the robot's topics as its nodes come and go. */
export class Discovery {
  topics: RobotTopics;
  readonly #listeners = new Set<(topics: RobotTopics) => void>();
  #config: RobotConfig;

  constructor(
    private readonly transport: Transport,
    config: RobotConfig,
  ) {
    this.#config = config;
    transport.onGraphChange(() => this.#update());
    this.topics = findRobot(transport.endpoints(), config);
  }

  /** Calls `listener` now, and on each change. */
  watch(listener: (topics: RobotTopics) => void): Cancel {
    this.#listeners.add(listener);
    listener(this.topics);
    return () => this.#listeners.delete(listener);
  }

  /** Stays with the robot found. Otherwise, were it to reboot beside another, the other would become the only candidate. */
  commit(): void {
    const { velocity } = this.topics;
    if (velocity) this.#config = { ...this.#config, topics: { ...this.#config.topics, velocity: velocity.name } };
  }

  #update(): void {
    const topics = findRobot(this.transport.endpoints(), this.#config);
    if (Bun.deepEquals(topics, this.topics)) return;
    this.topics = topics;
    for (const listener of this.#listeners) listener(topics);
  }
}
