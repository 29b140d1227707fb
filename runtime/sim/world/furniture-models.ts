import { type Vector, vector } from "./geometry.ts";
import { Random } from "./random.ts";
import { box, type Colour, capsule, darken, type Extent, flatten, type Shape } from "./shapes.ts";

/** A piece faces +x and fills, in metres, x from -front to front, y from -side to side and z from 0 to top. */
export interface Piece {
  front: number;
  side: number;
  top: number;
  colour: Colour;
}

const DARK_WOOD: Colour = [92, 62, 40];
const LINEN: Colour = [245, 242, 234];
const STEEL: Colour = [105, 108, 112];
const BOOK_COLOURS: Colour[] = [
  [160, 62, 52],
  [58, 88, 128],
  [214, 186, 120],
  [72, 112, 86],
  [232, 226, 210],
  [62, 58, 66],
];

function around(middle: number, half: number): Extent {
  return [middle - half, middle + half];
}

/** Cuts an extent into equal parts of about the given length. */
function divide([from, to]: Extent, partM: number): Extent[] {
  const count = Math.max(1, Math.round((to - from) / partM));
  const lengthM = (to - from) / count;
  return Array.from({ length: count }, (_, index) => [from + index * lengthM, from + (index + 1) * lengthM]);
}

function legs({ front, side }: Piece, thicknessM: number, heightM: number, colour: Colour): Shape[] {
  const atEnds = (reachM: number): Extent[] => [
    [-reachM, -reachM + thicknessM],
    [reachM - thicknessM, reachM],
  ];
  return atEnds(front * 0.94).flatMap((x) => atEnds(side * 0.94).map((y) => box(x, y, [0, heightM], colour)));
}

export function plainBox({ front, side, top, colour }: Piece): Shape[] {
  return [box([-front, front], [-side, side], [0, top], colour)];
}

export function table(piece: Piece): Shape[] {
  const { front, side, top, colour } = piece;
  return [
    box([-front, front], [-side, side], [top * 0.95, top], colour),
    box(around(0, front * 0.9), around(0, side * 0.9), [top * 0.85, top * 0.95], darken(colour, 0.8)),
    ...legs(piece, 0.06, top * 0.95, colour),
  ];
}

export function chair(piece: Piece): Shape[] {
  const { front, side, top, colour } = piece;
  const seat = top * 0.5;
  const back = around(-front * 0.86, 0.018);
  return [
    ...legs(piece, 0.036, seat * 0.9, colour),
    box([-front, front], [-side, side], [seat * 0.9, seat], colour),
    ...[-0.86, 0.86].map((share) => box(back, around(side * share, 0.018), [seat, top], colour)),
    ...[0.66, 0.8, 0.94].map((share) => box(back, around(0, side * 0.8), around(top * share, top * 0.035), colour)),
  ];
}

export function sofa(piece: Piece): Shape[] {
  const { front, side, top, colour } = piece;
  const armRadius = Math.min(0.1, side / 4);
  const inner = side - 2 * armRadius;
  const arms = [-1, 1].flatMap((sign) => {
    const y = sign * (side - armRadius);
    const [rear, tip] = [vector(armRadius - front, y, top * 0.62), vector(front - armRadius, y, top * 0.62)];
    return [
      box([-front, front * 0.95], around(y, armRadius * 0.9), [top * 0.1, top * 0.62], colour),
      capsule(rear, tip, armRadius, armRadius, colour),
    ];
  });
  const cushions = divide([-inner, inner], 0.6).flatMap((y) => [
    box([-front * 0.4, front], y, [top * 0.34, top * 0.53], darken(colour, 1.12)),
    box([-front * 0.7, -front * 0.3], y, [top * 0.53, top], darken(colour, 1.08)),
  ]);
  return [
    ...legs(piece, 0.05, top * 0.1, DARK_WOOD),
    box([-front, front * 0.93], [-inner, inner], [top * 0.1, top * 0.34], darken(colour, 0.9)),
    box([-front, -front * 0.7], [-inner, inner], [top * 0.34, top * 0.9], darken(colour, 0.9)),
    ...arms,
    ...cushions,
  ];
}

export function bed({ front, side, top, colour }: Piece): Shape[] {
  const pillows = divide([-side, side], 0.8).map(([from, to]) => {
    const radius = Math.min(0.19, (to - from) / 4);
    const at = (y: number): Vector => vector(-front * 0.82, y, top * 0.62);
    return flatten(
      capsule(at(from + radius * 1.2), at(to - radius * 1.2), radius, radius, LINEN),
      vector(1, 0, 0),
      0.6,
    );
  });
  return [
    box([-front, -front * 0.93], [-side, side], [0, top], DARK_WOOD),
    box([-front * 0.93, front * 0.98], around(0, side * 0.97), [0, top * 0.28], DARK_WOOD),
    box([-front * 0.93, front * 0.96], around(0, side * 0.95), [top * 0.28, top * 0.5], LINEN),
    box([-front * 0.3, front], [-side, side], [top * 0.22, top * 0.54], colour),
    box([-front * 0.5, -front * 0.3], [-side, side], [top * 0.26, top * 0.55], LINEN),
    ...pillows,
  ];
}

export function cabinet({ front, side, top, colour }: Piece): Shape[] {
  const face = front * 0.9;
  const handleHeight = Math.min(top * 0.8, 1.05);
  const doors = divide([-side, side], 0.55).flatMap(([from, to]) => [
    box([face, front * 0.96], [from + 0.004, to - 0.004], [top * 0.06, top * 0.95], colour),
    box([face, front], around((from + to) / 2, (to - from) / 8), around(handleHeight, 0.008), STEEL),
  ]);
  return [
    box([-front, face], [-side, side], [0, top * 0.96], darken(colour, 0.85)),
    box([-front, front], [-side, side], [top * 0.96, top], [205, 175, 135]),
    ...doors,
  ];
}

export function fridge({ front, side, top, colour }: Piece): Shape[] {
  const door: Extent = [front * 0.74, front * 0.9];
  const handle = around(side * 0.75, 0.012);
  return [
    box([-front, front * 0.74], [-side, side], [0, top], darken(colour, 0.85)),
    box(door, [-side, side], [top * 0.03, top * 0.64], colour),
    box(door, [-side, side], [top * 0.65, top], colour),
    box([door[1], front], handle, [top * 0.4, top * 0.61], STEEL),
    box([door[1], front], handle, [top * 0.68, top * 0.82], STEEL),
  ];
}

export function bookcase({ front, side, top, colour }: Piece): Shape[] {
  const board = 0.025;
  const inner: Extent = [board - side, side - board];
  const random = new Random(0, "books");
  const shelves = divide([0, top - board], 0.38).flatMap(([low, high]) => {
    const books = divide(inner, 0.09)
      .filter(() => random.uniform() < 0.8)
      .map((y) => {
        const height = (high - low) * (0.55 + 0.25 * random.uniform());
        const cover = BOOK_COLOURS[random.integerBelow(BOOK_COLOURS.length)]!;
        return box([-front * 0.7, front * 0.7], y, [low + board, low + height], cover);
      });
    return [box([-front, front], inner, [low, low + board], colour), ...books];
  });
  return [
    box([-front, -front * 0.8], inner, [0, top], darken(colour, 0.6)),
    box([-front, front], [-side, inner[0]], [0, top], colour),
    box([-front, front], [inner[1], side], [0, top], colour),
    box([-front, front], inner, [top - board, top], colour),
    ...shelves,
  ];
}
