import { createBirpc } from "birpc";
import { codeOf, messageOf, PonsError } from "./errors.ts";

/** An object in another thread or process: the same methods, each returning a promise. */
export type Remote<Service> = {
  [Name in keyof Service]: Service[Name] extends (...args: infer Args) => infer Result
    ? (...args: Args) => Promise<Awaited<Result>>
    : never;
};

export interface Channel {
  post(message: unknown): void;
  listen(receive: (message: unknown) => void): void;
}

export interface Link<Service> {
  remote: Remote<Service>;
  /** Fails the calls that are waiting, and all later ones. */
  close(cause: Error): void;
}

/** The library's reply, whose `e` is what the function threw. Structured cloning would drop an error's code. */
interface Reply {
  e?: unknown;
}

function packError(reply: Reply): Reply {
  return reply.e ? { ...reply, e: [codeOf(reply.e), messageOf(reply.e)] } : reply;
}

function unpackError(reply: Reply): Reply {
  return reply.e ? { ...reply, e: new PonsError(...(reply.e as [string, string])) } : reply;
}

/**
 * Calls what the other end of a channel serves, and serves it what `createLocal` makes.
 * `notices` are sent without waiting for a reply.
 */
export function link<Service extends object>(
  channel: Channel,
  createLocal: (remote: Remote<Service>) => object,
  notices: (keyof Service)[] = [],
): Link<Service> {
  const rpc = createBirpc<Service, object>(
    {},
    {
      post: (message) => channel.post(message),
      on: (receive) => channel.listen(receive),
      resolver: (name): (() => unknown) => Reflect.get(local, name).bind(local),
      serialize: packError,
      deserialize: unpackError,
      eventNames: notices,
      timeout: -1,
    },
  );
  const remote = rpc as unknown as Remote<Service>;
  const local: object = createLocal(remote);
  return { remote, close: (cause) => rpc.$close(cause) };
}
