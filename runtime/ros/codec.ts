import { ros2jazzy } from "@foxglove/rosmsg-msgs-common";
import { MessageReader, MessageWriter } from "@foxglove/rosmsg2-serialization";
import { didYouMean } from "../config/nearest.ts";
import { PonsError } from "../platform/errors.ts";

export type Definition = ConstructorParameters<typeof MessageReader>[0][number];

export interface Codec<Message> {
  /** Byte arrays in the result are views of `cdr`, not copies. */
  decode(cdr: Uint8Array): Message;
  /** Absent fields take their defaults. */
  encode(message: object): Uint8Array;
}

const BUILT_IN = new Map<string, Definition>(Object.entries(ros2jazzy));

/** Accepts `pkg/msg/Type` and `pkg/Type`. */
export function definitionOf(type: string): Definition {
  const definition = BUILT_IN.get(type.replace("/msg/", "/"));
  if (definition) return definition;
  const known = [...BUILT_IN.keys()].map((name) => name.replace("/", "/msg/"));
  throw new PonsError("unknown_type", `Pons does not know the message type ${type}.${didYouMean(type, known)}`);
}

function withDependencies(type: string): Definition[] {
  const definition = definitionOf(type);
  return [
    definition,
    ...definition.definitions.flatMap((field) => (field.isComplex ? withDependencies(field.type) : [])),
  ];
}

export function codecOf<Message>(type: string): Codec<Message> {
  const definitions = withDependencies(type);
  const reader = new MessageReader<Message>(definitions);
  const writer = new MessageWriter(definitions);
  return { decode: (cdr) => reader.readMessage(cdr), encode: (message) => writer.writeMessage(message) };
}
