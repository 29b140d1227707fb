import { join } from "node:path";

/**
 * The folder that holds a native library, when Pons runs from its source. The build replaces this module with one that
 * unpacks the embedded copy.
 */
export function nativeFolder(name: string): string {
  return join(import.meta.dir, "../../.cache/native", name);
}
