import { didYouMean } from "../config/nearest.ts";
import { type Cancel, type Clock, waitFor } from "../platform/clock.ts";
import { messageOf, PonsError } from "../platform/errors.ts";
import { codecOf } from "./codec.ts";
import type { Endpoint, Publisher, Topic, Transport } from "./transport.ts";

export interface TopicSummary extends Topic {
  publishers: number;
  subscribers: number;
}

export function summarizeTopics(endpoints: Endpoint[]): TopicSummary[] {
  const summaries = new Map<string, TopicSummary>();
  for (const { name, type, role } of endpoints) {
    if (role === "server") continue;
    summaries.getOrInsert(`${name} ${type}`, { name, type, publishers: 0, subscribers: 0 })[`${role}s`]++;
  }
  return [...summaries.values()].sort((a, b) => (a.name < b.name ? -1 : 1));
}

export function isSameTopic(a: Topic | undefined, b: Topic | undefined): boolean {
  return a?.name === b?.name && a?.type === b?.type;
}

/** The topic of that name, which someone must be publishing with one of `types`. */
export function findPublished(endpoints: Endpoint[], name: string, types: string[]): Topic {
  const published = endpoints.filter(({ role }) => role === "publisher");
  const named = published.filter((endpoint) => endpoint.name === name);
  const match = named.find(({ type }) => types.includes(type));
  if (match) return { name, type: match.type };
  if (named[0]) throw new PonsError("wrong_type", `${name} carries ${named[0].type}, not ${types.join(" or ")}.`);
  const names = published.map((endpoint) => endpoint.name);
  throw new PonsError("no_publisher", `${name} has no publisher.${didYouMean(name, names)}`);
}

export interface MessageListener<Message> {
  /** Byte arrays in the message are borrowed, like the bytes that it came from. */
  onMessage(message: Message): void;
  onProblem(problem: string): void;
}

/** A message that cannot be decoded or used costs that message only. */
export function subscribeTo<Message>(
  transport: Transport,
  topic: Topic,
  { onMessage, onProblem }: MessageListener<Message>,
  depth?: number,
): Cancel {
  const codec = codecOf<Message>(topic.type);
  const listener = (cdr: Uint8Array): void => {
    try {
      onMessage(codec.decode(cdr));
    } catch (error) {
      onProblem(`A message on ${topic.name} was refused: ${messageOf(error)}`);
    }
  };
  return transport.subscribe(topic, listener, depth);
}

/** A subscription that can be moved to another topic, or to none. */
export class Feed<Message> {
  topic?: Topic;
  #unsubscribe?: Cancel;

  constructor(
    private readonly transport: Transport,
    private readonly listener: MessageListener<Message>,
    private readonly depth?: number,
  ) {}

  /** True if the topic changed. */
  tuneTo(topic: Topic | undefined): boolean {
    if (isSameTopic(topic, this.topic)) return false;
    this.#unsubscribe?.();
    this.topic = topic;
    this.#unsubscribe = topic && subscribeTo(this.transport, topic, this.listener, this.depth);
    return true;
  }
}

export interface Delivery {
  matchedSubscribers: number;
  acknowledged: boolean;
}

const MATCH_TIMEOUT_MS = 2000;
const ACKNOWLEDGE_TIMEOUT_MS = 5000;

/**
 * Sends one message, and sees it arrive. Discovery completes at each end separately, so a subscriber that we have
 * matched may not know us yet: the publisher must live until it has confirmed.
 */
export async function publishOnce(publisher: Publisher, cdr: Uint8Array, clock: Clock): Promise<Delivery> {
  await waitFor(clock, () => publisher.matchedCount() > 0, { timeoutMs: MATCH_TIMEOUT_MS, periodMs: 2 });
  const matchedSubscribers = publisher.matchedCount();
  if (matchedSubscribers === 0) return { matchedSubscribers, acknowledged: false };
  publisher.publish(cdr);
  const patience = { timeoutMs: ACKNOWLEDGE_TIMEOUT_MS, periodMs: 1 };
  return {
    matchedSubscribers,
    acknowledged: (await waitFor(clock, () => publisher.isAcknowledged(), patience)) ?? false,
  };
}
