import type { Subprocess } from "bun";
import { type Link, link, type Remote } from "./rpc.ts";
import { selfCommand } from "./self.ts";

export interface Child<Service> extends Link<Service> {
  process: Subprocess;
}

/** Runs one of Pons's hidden subcommands as a process that serves calls. */
export function spawnService<Service extends object>(
  subcommand: string,
  { listener = {}, notices = [] }: { listener?: object; notices?: (keyof Service)[] } = {},
): Child<Service> {
  let receive: (message: unknown) => void;
  const child = Bun.spawn(selfCommand(subcommand), {
    stdio: ["ignore", "ignore", "inherit"],
    ipc: (message) => receive(message),
    // In a group of its own, it is spared the signals that a terminal sends to ours.
    detached: true,
  });
  const listen = (listener: typeof receive): void => {
    receive = listener;
  };
  return {
    process: child,
    ...link<Service>({ post: (message) => child.send(message), listen }, () => listener, notices),
  };
}

/** The other side of `spawnService`. */
export function serveParent<Listener extends object>(
  create: (listener: Remote<Listener>) => object,
  notices: (keyof Listener)[] = [],
): void {
  const post = (message: unknown): void => void (process.connected && process.send!(message));
  link<Listener>({ post, listen: (receive) => process.on("message", receive) }, create, notices);
}
