import { z } from "zod";
import { parseYaml } from "../config/yaml-file.ts";
import flat from "./scenes/flat.yaml" with { type: "text" };
import open from "./scenes/open.yaml" with { type: "text" };

function between(least: number, most: number): z.ZodNumber {
  return z.number().min(least).max(most);
}

const coordinate = between(-100, 100);
const angle = between(-2 * Math.PI, 2 * Math.PI);
const colour = z.string().regex(/^#[0-9a-f]{6}$/i, 'expected a quoted colour such as "#3b6ea5"');
const pointKeys = { x_m: coordinate, y_m: coordinate };
const point = z.strictObject(pointKeys);
const pose = z.strictObject({ x_m: coordinate.default(0), y_m: coordinate.default(0), yaw_rad: angle.default(0) });
const areaKeys = { ...pointKeys, size_x_m: between(0.01, 200), size_y_m: between(0.01, 200) };

function hasOrderedRange(sensor: { min_range_m: number; max_range_m: number }): boolean {
  return sensor.min_range_m < sensor.max_range_m;
}
const rangeProblem = { path: ["min_range_m"], message: "must be below max_range_m" };

const robot = z.strictObject({
  start: pose.prefault({}),
  radius_m: between(0.05, 1).default(0.18),
  max_linear_mps: between(0.01, 5).default(1.2),
  max_angular_radps: between(0.01, 10).default(2.5),
  max_linear_accel_mps2: between(0.01, 100).default(2),
  max_angular_accel_radps2: between(0.01, 100).default(6),
  lag_s: between(0, 2).default(0.06),
});

const camera = z
  .strictObject({
    width: z.int().min(16).max(1920).default(640),
    height: z.int().min(16).max(1080).default(480),
    horizontal_fov_rad: between(0.3, 2.2).default(1.57),
    x_m: between(-1, 1).default(0.05),
    height_m: between(0.05, 2).default(0.9),
    pitch_rad: between(-1.5, 1.5).default(0),
    rate_hz: between(1, 120).default(15),
    latency_ms: between(0, 2000).default(0),
    colour_noise: between(0, 50).default(1.5),
    depth_noise_at_1m_m: between(0, 0.1).default(0.002),
    hole_share: between(0, 1).default(0.01),
    min_range_m: between(0.02, 10).default(0.2),
    max_range_m: between(0.1, 60).default(8),
  })
  .refine(hasOrderedRange, rangeProblem);

const lidar = z
  .strictObject({
    beams: z.int().min(4).max(4096).default(360),
    height_m: between(0.02, 2).default(0.2),
    min_range_m: between(0, 10).default(0.12),
    max_range_m: between(0.1, 100).default(12),
    noise_m: between(0, 0.5).default(0.008),
    rate_hz: between(1, 100).default(10),
  })
  .refine(hasOrderedRange, rangeProblem);

const odometry = z.strictObject({
  noise_share: between(0, 0.5).default(0.01),
  scale_error_share: between(0, 0.2).default(0.003),
  yaw_drift_radpm: between(0, 0.5).default(0.002),
  rate_hz: between(1, 200).default(50),
});

const floorKeys = {
  pattern: z.enum(["boards", "tiles", "carpet"]).default("boards"),
  colour: colour.default("#c9a074"),
};

const wall = z
  .strictObject({
    from: point,
    to: point,
    thickness_m: between(0.01, 1).default(0.12),
    colour: colour.default("#eee7da"),
    doorways: z
      .array(z.strictObject({ at_m: between(0, 300), width_m: between(0.3, 10).default(1.6) }))
      .max(8)
      .default([]),
  })
  .superRefine(({ from, to, doorways }, context) => {
    const lengthM = Math.hypot(to.x_m - from.x_m, to.y_m - from.y_m);
    if (lengthM === 0) context.addIssue({ code: "custom", path: ["to"], message: "must differ from `from`" });
    doorways.forEach(({ at_m, width_m }, index) => {
      const fits = at_m >= width_m / 2 && at_m + width_m / 2 <= lengthM;
      const overlaps = doorways
        .slice(0, index)
        .some((other) => Math.abs(other.at_m - at_m) < (other.width_m + width_m) / 2);
      if (fits && !overlaps) return;
      const message = fits ? "overlaps an earlier doorway" : `does not fit in a wall ${lengthM.toFixed(2)} m long`;
      context.addIssue({ code: "custom", path: ["doorways", index], message });
    });
  });

const furniture = z.strictObject({
  kind: z.enum([
    "bed",
    "bookcase",
    "box",
    "cabinet",
    "chair",
    "fridge",
    "picture",
    "plant",
    "sofa",
    "table",
    "tv",
    "window",
  ]),
  ...pointKeys,
  z_m: between(0, 10).optional(),
  yaw_rad: angle.default(0),
  depth_m: between(0.01, 20).optional(),
  width_m: between(0.01, 20).optional(),
  height_m: between(0.01, 10).optional(),
  colour: colour.optional(),
});

const walkingSpeed = between(0.05, 3);

const person = z.strictObject({
  name: z.string().min(1).max(64),
  looks: z
    .strictObject({
      height_m: between(1, 2.1).default(1.74),
      skin: colour.default("#d9a382"),
      hair: colour.default("#3a281c"),
      shirt: colour.default("#b8433a"),
      trousers: colour.default("#34466b"),
      shoes: colour.default("#2a2624"),
    })
    .prefault({}),
  start: pose,
  start_delay_s: between(0, 3600).default(0),
  speed_mps: walkingSpeed.default(0.5),
  loop: z.boolean().default(false),
  waypoints: z
    .array(z.strictObject({ ...pointKeys, pause_s: between(0, 3600).default(0), speed_mps: walkingSpeed.optional() }))
    .max(256)
    .default([]),
});

const people = z
  .array(person)
  .max(16)
  .superRefine((list, context) => {
    list.forEach(({ name }, index) => {
      if (list.findIndex((other) => other.name === name) === index) return;
      context.addIssue({ code: "custom", path: [index, "name"], message: `"${name}" is already taken` });
    });
  });

export const sceneSchema = z.strictObject({
  version: z.literal(1).default(1),
  seed: z.int().min(0).max(0xffff_ffff).default(1),
  robot: robot.prefault({}),
  camera: camera.prefault({}),
  lidar: lidar.prefault({}),
  odometry: odometry.prefault({}),
  light_level: between(0, 2).default(1),
  ceiling_height_m: between(2.2, 10).default(2.6),
  floor: z.strictObject(floorKeys).prefault({}),
  floor_patches: z
    .array(z.strictObject({ ...areaKeys, ...floorKeys }))
    .max(32)
    .default([]),
  drops: z
    .array(z.strictObject({ ...areaKeys, depth_m: between(0.02, 10).default(0.18) }))
    .max(32)
    .default([]),
  walls: z.array(wall).max(128).default([]),
  furniture: z.array(furniture).max(256).default([]),
  people: people.default([]),
});

export type Scene = z.output<typeof sceneSchema>;

/** The YAML text of each built-in scene, by name. */
export const builtInScenes: Record<string, string> = { flat, open };

/** Loads a built-in scene by name, or else a YAML or JSON file by path. */
export async function loadScene(nameOrPath: string): Promise<Scene> {
  if (Object.hasOwn(builtInScenes, nameOrPath)) return parseYaml(builtInScenes[nameOrPath]!, sceneSchema, nameOrPath);
  const file = Bun.file(nameOrPath);
  if (!(await file.exists())) {
    const names = Object.keys(builtInScenes).join(", ");
    throw new Error(`There is no scene "${nameOrPath}". Give a built-in one (${names}) or a YAML or JSON file.`);
  }
  return parseYaml(await file.text(), sceneSchema, nameOrPath);
}
