import { join } from "node:path";

/** The command that runs Pons itself with these arguments, from the binary or from source. */
export function selfCommand(...args: string[]): string[] {
  const entry = Bun.isStandaloneExecutable ? [] : ["--no-env-file", join(import.meta.dir, "../main.ts")];
  return [process.execPath, ...entry, ...args];
}
