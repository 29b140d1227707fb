import {
  existsSync,
  mkdirSync,
  mkdtempSync,
  readdirSync,
  readFileSync,
  renameSync,
  rmSync,
  writeFileSync,
} from "node:fs";
import { dirname, join } from "node:path";
import { messageOf, PonsError } from "./errors.ts";

export interface EmbeddedLibrary {
  name: string;
  contentHash: string;
  /** Each file's place in the unpacked folder, and its path inside the binary. */
  files: Record<string, string>;
}

function writeFolder(folder: string, files: EmbeddedLibrary["files"]): void {
  const staging = mkdtempSync(join(dirname(folder), ".unpacking-"));
  try {
    for (const [place, embeddedPath] of Object.entries(files)) {
      mkdirSync(dirname(join(staging, place)), { recursive: true });
      writeFileSync(join(staging, place), readFileSync(embeddedPath), { flush: true });
    }
    renameSync(staging, folder);
  } catch (error) {
    rmSync(staging, { recursive: true, force: true });
    // Another process may have unpacked the same files first.
    if (!existsSync(folder)) throw error;
  }
}

/** The dynamic loader cannot read inside the binary, so a library is copied out once, whole or not at all. */
export function unpack({ name, contentHash, files }: EmbeddedLibrary, parent: string): string {
  const folder = join(parent, `${name}-${contentHash}`);
  if (existsSync(folder)) return folder;
  try {
    mkdirSync(parent, { recursive: true, mode: 0o700 });
    writeFolder(folder, files);
  } catch (error) {
    throw new PonsError(
      "unpack_failed",
      `Could not unpack ${name} into ${parent}; set PONS_HOME to a writable folder. ${messageOf(error)}`,
    );
  }
  const outdated = readdirSync(parent).filter(
    (entry) => entry.startsWith(`${name}-`) && join(parent, entry) !== folder,
  );
  for (const entry of outdated) rmSync(join(parent, entry), { recursive: true, force: true });
  return folder;
}
