import { parentPort, Worker, type WorkerOptions, workerData } from "node:worker_threads";
import { PonsError } from "./errors.ts";
import { type Channel, link, type Remote } from "./rpc.ts";

interface Port {
  postMessage(message: unknown, transfer: []): void;
  on(event: "message", listener: (message: unknown) => void): unknown;
}

function channelOf(port: Port): Channel {
  return { post: (message) => port.postMessage(message, []), listen: (receive) => port.on("message", receive) };
}

/** Starts a thread that lives as long as the process, from its entry file's path under `runtime/`. */
export function startWorker(path: string, options: WorkerOptions, onFailure: (error: Error) => void): Worker {
  // In the binary, every module sits at the root of the bundle, which stands for `runtime/`.
  const worker = new Worker(new URL(Bun.isStandaloneExecutable ? `./${path}` : `../${path}`, import.meta.url), options);
  return worker.on("error", (cause: Error) =>
    onFailure(new PonsError("thread_failed", `${path} failed: ${cause.message}`)),
  );
}

/** Starts a thread that serves calls, and may itself call `listener`. */
export function startService<Service extends object>(
  path: string,
  setup: unknown,
  listener: object,
  onFailure: (error: Error) => void,
): Remote<Service> {
  const worker = startWorker(path, { workerData: setup }, (error) => {
    close(error);
    onFailure(error);
  });
  const { remote, close } = link<Service>(channelOf(worker), () => listener);
  return remote;
}

/** The other side of `startService`. Calls to the listener's `notices` expect no reply. */
export function serveThread<Setup, Listener extends object>(
  create: (setup: Setup, listener: Remote<Listener>) => object,
  notices: (keyof Listener)[] = [],
): void {
  link<Listener>(channelOf(parentPort!), (listener) => create(workerData as Setup, listener), notices);
}
