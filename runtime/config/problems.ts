import { z } from "zod";
import { didYouMean } from "./nearest.ts";

export interface Problem {
  path: PropertyKey[];
  message: string;
}

function unwrap(schema: z.core.$ZodType): z.core.$ZodType {
  const { def } = schema._zod;
  return "innerType" in def ? unwrap(def.innerType as z.core.$ZodType) : schema;
}

function keysAt(schema: z.core.$ZodType, [key, ...rest]: PropertyKey[]): string[] {
  const inner = unwrap(schema);
  if (inner instanceof z.ZodArray) return keysAt(inner.element, rest);
  if (!(inner instanceof z.ZodObject)) return [];
  return key === undefined ? Object.keys(inner.shape) : keysAt(inner.shape[String(key)], rest);
}

/** Zod's issues as sentences, with the nearest known key for each unknown one. */
export function describeProblems(error: z.ZodError, schema: z.ZodType): Problem[] {
  return error.issues.flatMap((issue): Problem[] => {
    if (issue.code !== "unrecognized_keys") {
      const place = z.core.toDotPath(issue.path);
      return [{ path: issue.path, message: `${place && `${place}: `}${issue.message}.` }];
    }
    const known = keysAt(schema, issue.path);
    return issue.keys.map((key) => {
      const path = [...issue.path, key];
      const hint = didYouMean(key, known) || ` Known here: ${known.join(", ") || "none"}.`;
      return { path, message: `Unknown key "${z.core.toDotPath(path)}".${hint}` };
    });
  });
}
