import { existsSync, mkdirSync, readdirSync, renameSync } from "node:fs";
import { basename, join } from "node:path";
import yoloxNano from "../../models/yolox-nano.json";
import type { Home } from "../config/home.ts";
import { didYouMean } from "../config/nearest.ts";
import { messageOf, PonsError } from "../platform/errors.ts";

export type Manifest = typeof yoloxNano;

export const MANIFESTS: Manifest[] = [yoloxNano];

const DOWNLOAD_TIMEOUT_MS = 120_000;

export function manifestOf(name: string): Manifest | undefined {
  return MANIFESTS.find(({ file }) => file === name || file === `${name}.onnx`);
}

export function findModel(home: Home, file: string): string | undefined {
  return home.modelFolders.map((folder) => join(folder, file)).find(existsSync);
}

/** The file names of the models that are here, and of those that can be downloaded. */
export function modelNames(home: Home): string[] {
  const present = home.modelFolders.filter(existsSync).flatMap((folder) => readdirSync(folder));
  return [...new Set([...MANIFESTS.map(({ file }) => file), ...present.filter((file) => file.endsWith(".onnx"))])];
}

export function howToGet(home: Home, file: string): string {
  const manifest = manifestOf(file);
  if (!manifest) return `Run \`pons models add ${file}\` where that file is.${didYouMean(file, modelNames(home))}`;
  return (
    `Run \`pons models pull\` with a network, or download ${manifest.source} on another machine and run ` +
    `\`pons models add ${manifest.file}\` here.`
  );
}

/** Writes a model into the home folder, whole or not at all. */
export async function storeModel(home: Home, file: string, bytes: Uint8Array): Promise<string> {
  mkdirSync(home.modelsFolder, { recursive: true });
  const path = join(home.modelsFolder, basename(file));
  const partial = `${path}.${process.pid}.partial`;
  await Bun.write(partial, bytes);
  renameSync(partial, path);
  return path;
}

export async function downloadModel(home: Home, manifest: Manifest, announce: (news: string) => void): Promise<string> {
  announce(
    `Downloading ${manifest.file} (${(manifest.bytes / 1e6).toFixed(1)} MB, ${manifest.licence}) from ${manifest.source}`,
  );
  try {
    const response = await fetch(manifest.source, { signal: AbortSignal.timeout(DOWNLOAD_TIMEOUT_MS) });
    if (!response.ok) throw new Error(`the server answered ${response.status}`);
    const bytes = await response.bytes();
    if (Bun.SHA256.hash(bytes, "hex") !== manifest.sha256) throw new Error("its SHA-256 is not the published one");
    return await storeModel(home, manifest.file, bytes);
  } catch (error) {
    throw new PonsError(
      "no_model",
      `${manifest.file} could not be downloaded (${messageOf(error)}). ${howToGet(home, manifest.file)}`,
    );
  }
}

/** The path of a model, which is downloaded first if it is a known one that is not here. */
export async function obtainModel(home: Home, file: string, announce: (news: string) => void): Promise<string> {
  const [path, manifest] = [findModel(home, file), manifestOf(file)];
  if (path) return path;
  if (manifest) return findModel(home, manifest.file) ?? downloadModel(home, manifest, announce);
  throw new PonsError("no_model", `There is no ${file} in ${home.modelFolders.join(" or ")}. ${howToGet(home, file)}`);
}
