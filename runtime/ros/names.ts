import { PonsError } from "../platform/errors.ts";

const VALID_NAME = /^(\/[A-Za-z_]\w*)+$/;
const MAX_NAME_LENGTH = 247;

/** The absolute form of a ROS name. As in ROS, one with no leading slash is relative to the namespace. */
export function resolveName(name: string, namespace: string): string {
  const resolved = (name.startsWith("/") ? name : `${namespace}/${name}`).replace(/\/$/, "");
  if (resolved.length <= MAX_NAME_LENGTH && VALID_NAME.test(resolved)) return resolved;
  throw new PonsError(
    "invalid_name",
    `${JSON.stringify(name.slice(0, MAX_NAME_LENGTH))} is not a ROS name: between slashes, use letters, digits and ` +
      `underscores, not starting with a digit, and ${MAX_NAME_LENGTH} characters at most.`,
  );
}

export function parentOf(name: string): string {
  return name.slice(0, name.lastIndexOf("/"));
}

export function baseNameOf(name: string): string {
  return name.slice(name.lastIndexOf("/") + 1);
}

export function isUnder(name: string, namespace: string): boolean {
  return name.startsWith(`${namespace}/`);
}

/** How many leading segments two names have in common. */
export function sharedDepth(a: string, b: string): number {
  const [first, second] = [a.split("/"), b.split("/")];
  const firstDifference = first.findIndex((segment, i) => segment !== second[i]);
  return (firstDifference < 0 ? first.length : firstDifference) - 1;
}
