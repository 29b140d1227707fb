import { type Document, isMap, isNode, isScalar, LineCounter, parseDocument } from "yaml";
import type { z } from "zod";
import { describeProblems } from "./problems.ts";

const MAX_CHARACTERS = 1_000_000;

/** Where the key at `path` stands, or else the closest of its parents that the file has. */
function offsetOf(document: Document, path: PropertyKey[]): number {
  if (path.length === 0) return 0;
  const parent = document.getIn(path.slice(0, -1), true);
  const node = isMap(parent)
    ? parent.items.find(({ key }) => isScalar(key) && key.value === path.at(-1))?.key
    : document.getIn(path, true);
  return isNode(node) && node.range ? node.range[0] : offsetOf(document, path.slice(0, -1));
}

/** A section whose every line is commented out parses as null, and means the same as an absent one. */
function dropNull(_key: unknown, value: unknown): unknown {
  return value ?? undefined;
}

/** Parses YAML or JSON against a schema. Errors name the source, the line and the nearest known key. */
export function parseYaml<Schema extends z.ZodType>(
  text: string,
  schema: Schema,
  sourceName: string,
): z.output<Schema> {
  if (text.length > MAX_CHARACTERS) throw new Error(`${sourceName} is over the limit of ${MAX_CHARACTERS} characters.`);
  const lineCounter = new LineCounter();
  const document = parseDocument(text, { lineCounter, prettyErrors: false });
  const at = (offset: number): string => `${sourceName}:${lineCounter.linePos(offset).line}`;

  const [syntaxError] = document.errors;
  if (syntaxError) throw new Error(`${at(syntaxError.pos[0])}: ${syntaxError.message}.`);

  const result = schema.safeParse(document.toJS({ reviver: dropNull }) ?? {});
  if (result.success) return result.data;
  const problems = describeProblems(result.error, schema);
  throw new Error(problems.map(({ path, message }) => `${at(offsetOf(document, path))}: ${message}`).join("\n"));
}
