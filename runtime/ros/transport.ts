import type { Cancel } from "../platform/clock.ts";

export interface Qos {
  reliable: boolean;
  /** Transient local: the last message is kept for subscribers that come later. */
  latched: boolean;
}

/** A ROS name such as `/scan`, with a type such as `sensor_msgs/msg/LaserScan`. */
export interface Topic {
  name: string;
  type: string;
}

export interface Endpoint extends Topic, Qos {
  /** A server's name and type are its service's, such as `std_srvs/srv/Empty`. */
  role: "publisher" | "subscriber" | "server";
}

export interface Publisher {
  /** Sends CDR bytes, header included. Never blocks or allocates, so the control loop may call it. */
  publish(cdr: Uint8Array): void;
  matchedCount(): number;
  /** Whether every matched reliable subscriber has confirmed all that was published. */
  isAcknowledged(): boolean;
  close(): void;
}

/** `cdr` is borrowed: it is valid only until the listener returns. */
export type CdrListener = (cdr: Uint8Array) => void;

/** One thread's connection to the ROS graph. It carries bytes, and knows nothing of message definitions. */
export interface Transport {
  /** Everyone else's publishers, subscribers and servers. */
  endpoints(): Endpoint[];
  onGraphChange(listener: () => void): Cancel;
  advertise(topic: Topic, qos: Qos): Publisher;
  /** Sends requests to a service's server, and ignores the replies. */
  openRequests(service: Topic): Publisher;
  /**
   * Hears each publisher once, whatever its QoS and whenever it appears. A slow listener gets the newest `depth`
   * messages, and older ones are dropped.
   */
  subscribe(topic: Topic, listener: CdrListener, depth?: number): Cancel;
  close(): void;
}

export const RELIABLE: Qos = { reliable: true, latched: false };
export const BEST_EFFORT: Qos = { reliable: false, latched: false };
export const LATCHED: Qos = { reliable: true, latched: true };
