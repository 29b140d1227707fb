import { BinaryReader, BinaryWriter, WireType } from "@bufbuild/protobuf/wire";

/** Field numbers in onnx.proto. */
const MODEL = { graph: 7 };
const GRAPH = { input: 11, output: 12, valueInfo: 13 };
const DIMENSION = { name: 2 };
/** From a value's description to its dimensions: type, tensor type, shape. */
const PATH_TO_SHAPE = [2, 1, 2];

type Edit = (field: Uint8Array, index: number) => Uint8Array | undefined;

/** Copies a protobuf message, passing the fields named in `edits` through them. Undefined drops a field. */
function rewrite(message: Uint8Array, edits: Record<number, Edit>): Uint8Array {
  const [reader, writer] = [new BinaryReader(message), new BinaryWriter()];
  const counts: Record<number, number> = {};
  while (reader.pos < reader.len) {
    const [number, wireType] = reader.tag();
    const edit = edits[number];
    if (!edit) {
      writer.tag(number, wireType).raw(reader.skip(wireType, number));
      continue;
    }
    counts[number] = (counts[number] ?? -1) + 1;
    const edited = edit(reader.bytes(), counts[number]);
    if (edited) writer.tag(number, WireType.LengthDelimited).bytes(edited);
  }
  return writer.finish();
}

/** An edit that gives the first value's dimensions names in place of sizes. */
function nameDimensions(names: Record<number, string>): Edit {
  const rename: Edit = (dimension, axis) =>
    names[axis]
      ? new BinaryWriter().tag(DIMENSION.name, WireType.LengthDelimited).string(names[axis]).finish()
      : dimension;
  const editValue = PATH_TO_SHAPE.reduceRight<(message: Uint8Array) => Uint8Array>(
    (inner, field) => (message) => rewrite(message, { [field]: inner }),
    (shape) => rewrite(shape, { 1: rename }),
  );
  return (value, index) => (index === 0 ? editValue(value) : value);
}

/** The same ONNX model with its height and width declared symbolic. The stored shapes of inner values no longer hold. */
export function withSymbolicSize(model: Uint8Array): Uint8Array {
  return rewrite(model, {
    [MODEL.graph]: (graph) =>
      rewrite(graph, {
        [GRAPH.input]: nameDimensions({ 2: "height", 3: "width" }),
        [GRAPH.output]: nameDimensions({ 1: "cells" }),
        [GRAPH.valueInfo]: () => undefined,
      }),
  });
}
