import type { Scene } from "../scene.ts";
import { addScaled, type Pose, type Vector, vector } from "./geometry.ts";
import { ball, type Colour, capsule, darken, flatten, parseColour, place, type Shape } from "./shapes.ts";

type Looks = Scene["people"][number]["looks"];

export interface Gait {
  /** One turn is two steps. */
  phaseRad: number;
  /** 0 when standing, 1 at a brisk walk. */
  swing: number;
}

/** The measures below, in metres, are those of a person of this height who faces +x. */
const MODEL_HEIGHT_M = 1.75;
const HIP_HEIGHT_M = 0.92;
const THIGH_M = 0.43;
const SHIN_M = 0.41;
const THIGH_SWING_RAD = 0.38;
const FORWARD = vector(1, 0, 0);
const LEFT = vector(0, 1, 0);
const SIDES = [1, -1];

/** The far end of a bone that hangs from `joint`, swung forwards by an angle. */
function hang(joint: Vector, lengthM: number, swingRad: number, sidewaysM: number): Vector {
  return addScaled(joint, vector(Math.sin(swingRad), sidewaysM / lengthM, -Math.cos(swingRad)), lengthM);
}

function head(skin: Colour, hair: Colour): Shape[] {
  const features = SIDES.flatMap((side) => [
    ball(vector(0.087, side * 0.032, 1.638), 0.012, [40, 30, 28]),
    capsule(vector(0.1, side * 0.018, 1.662), vector(0.087, side * 0.05, 1.662), 0.005, 0.004, hair),
    capsule(vector(0.005, side * 0.078, 1.635), vector(0.012, side * 0.074, 1.61), 0.014, 0.01, darken(skin, 0.92)),
  ]);
  return [
    capsule(vector(-0.01, 0, 1.46), vector(0.005, 0, 1.57), 0.055, 0.048, darken(skin, 0.85)),
    flatten(capsule(vector(0.012, 0, 1.645), vector(0.04, 0, 1.575), 0.092, 0.06, skin), LEFT, 0.86),
    flatten(capsule(vector(0.002, 0, 1.662), vector(-0.025, 0, 1.625), 0.098, 0.075, hair), LEFT, 0.88),
    capsule(vector(0.1, 0, 1.635), vector(0.108, 0, 1.605), 0.007, 0.014, darken(skin, 0.95)),
    capsule(vector(0.096, -0.017, 1.568), vector(0.096, 0.017, 1.568), 0.006, 0.006, [150, 78, 72]),
    ...features,
  ];
}

function trunk(shirt: Colour, trousers: Colour): Shape[] {
  return [
    flatten(capsule(vector(0.005, 0, 1.31), vector(0, 0, 1.02), 0.178, 0.182, shirt), FORWARD, 0.7),
    flatten(capsule(vector(-0.005, 0, 0.93), vector(-0.005, 0, 0.92), 0.165, 0.165, trousers), FORWARD, 0.68),
    ...SIDES.map((side) =>
      capsule(vector(-0.012, side * 0.04, 1.44), vector(-0.01, side * 0.17, 1.4), 0.06, 0.058, shirt),
    ),
  ];
}

function hand(side: number, wrist: Vector, swingRad: number, skin: Colour): Shape[] {
  const palm = hang(wrist, 0.055, swingRad, 0);
  const fingers = [-1.5, -0.5, 0.5, 1.5].flatMap((offset) => {
    const knuckle = addScaled(hang(wrist, 0.085, swingRad, 0), vector(0.016, -side * 0.008, 0.004), offset);
    const joint = hang(knuckle, 0.045, swingRad + offset * 0.1, 0);
    const tip = hang(joint, 0.04, swingRad + offset * 0.1, -side * 0.025);
    return [capsule(knuckle, joint, 0.012, 0.01, skin), capsule(joint, tip, 0.01, 0.008, darken(skin, 0.92))];
  });
  return [
    flatten(capsule(wrist, palm, 0.03, 0.043, skin), LEFT, 0.7),
    capsule(hang(wrist, 0.03, swingRad, 0), hang(palm, 0.07, swingRad + 0.7, -side * 0.04), 0.018, 0.01, skin),
    ...fingers,
  ];
}

function arm(side: number, { phaseRad, swing }: Gait, skin: Colour, shirt: Colour): Shape[] {
  const swingRad = -0.16 - side * swing * 0.4 * Math.sin(phaseRad);
  const bentRad = swingRad + 0.7;
  const shoulder = vector(-0.01, side * 0.185, 1.395);
  const cuff = hang(shoulder, 0.16, swingRad, side * 0.034);
  const elbow = hang(shoulder, 0.29, swingRad, side * 0.06);
  const wrist = hang(elbow, 0.25, bentRad, side * 0.005);
  return [
    capsule(shoulder, cuff, 0.058, 0.054, darken(shirt, 0.94)),
    capsule(cuff, elbow, 0.046, 0.039, skin),
    capsule(elbow, wrist, 0.041, 0.026, skin),
    ...hand(side, wrist, bentRad, skin),
  ];
}

function leg(side: number, { phaseRad, swing }: Gait, trousers: Colour, shoes: Colour): Shape[] {
  // People stand with one foot a little ahead, which also shows both legs from the side.
  const stanceRad = side * 0.12 * (1 - swing);
  const thighRad = 0.04 + stanceRad + side * swing * THIGH_SWING_RAD * Math.sin(phaseRad);
  const kneeBendRad = 0.1 + swing * 0.7 * Math.max(0, side * Math.cos(phaseRad + 0.5));
  const hip = vector(-0.005, side * 0.078, HIP_HEIGHT_M);
  const knee = hang(hip, THIGH_M, thighRad, side * 0.018);
  const ankle = hang(knee, SHIN_M, thighRad - kneeBendRad, side * 0.014);
  const heel = addScaled(ankle, vector(-0.02, 0, -0.04), 1);
  const toe = vector(heel.x + 0.17, heel.y + side * 0.03, Math.max(0.035, heel.z - 0.06));
  return [
    capsule(hip, knee, 0.092, 0.063, trousers),
    capsule(knee, addScaled(ankle, vector(0, 0, 0.04), 1), 0.063, 0.047, trousers),
    capsule(heel, toe, 0.047, 0.037, shoes),
  ];
}

/** A person's body at one moment, in the world's frame. */
export function buildFigure(looks: Looks, pose: Pose, gait: Gait): Shape[] {
  const skin = parseColour(looks.skin);
  const shirt = parseColour(looks.shirt);
  const trousers = parseColour(looks.trousers);
  const shapes = [
    ...head(skin, parseColour(looks.hair)),
    ...trunk(shirt, trousers),
    ...SIDES.flatMap((side) => arm(side, gait, skin, shirt)),
    ...SIDES.flatMap((side) => leg(side, gait, trousers, parseColour(looks.shoes))),
  ];
  const size = looks.height_m / MODEL_HEIGHT_M;
  // The hips sink as the legs part, which keeps the feet on the floor.
  const sinkM = (THIGH_M + SHIN_M) * (1 - Math.cos(gait.swing * THIGH_SWING_RAD * Math.sin(gait.phaseRad)));
  return place(shapes, vector(pose.xM, pose.yM, -sinkM * size), pose.yawRad, size);
}
