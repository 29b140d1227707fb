import { mkdirSync } from "node:fs";
import { homedir } from "node:os";
import { join, resolve } from "node:path";

/** Where Pons keeps its files. */
export interface Home {
  root: string;
  configFile: string;
  stateFolder: string;
  modelsFolder: string;
  /** Where models are looked for, in order. */
  modelFolders: string[];
}

export function findHome(env: Record<string, string | undefined> = process.env): Home {
  const root = resolve(env.PONS_HOME || join(homedir(), ".pons"));
  const modelsFolder = join(root, "models");
  return {
    root,
    configFile: join(root, "config.yaml"),
    stateFolder: join(root, "state"),
    modelsFolder,
    modelFolders: env.PONS_MODELS_DIR ? [resolve(env.PONS_MODELS_DIR), modelsFolder] : [modelsFolder],
  };
}

/** A path in the state folder, which is made if need be, for its owner's eyes only. */
export function stateFile(home: Home, name: string): string {
  mkdirSync(home.stateFolder, { recursive: true, mode: 0o700 });
  return join(home.stateFolder, name);
}
