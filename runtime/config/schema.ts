import { z } from "zod";

const rosName = z
  .string()
  .regex(/^\/?([A-Za-z_]\w*(\/|$))*$/, "Expected a ROS name: letters, digits and underscores, between slashes");

function positive(max: number, fallback: number, description: string): z.ZodDefault<z.ZodNumber> {
  return z.number().positive().max(max).default(fallback).describe(description);
}

function length(description: string): z.ZodDefault<z.ZodNumber> {
  return z.number().min(0).max(5).default(0).describe(description);
}

const robot = z.strictObject({
  namespace: rosName
    .transform((name) => name.replace(/^\/?/, "/").replace(/\/$/, ""))
    .optional()
    .describe("The robot's ROS namespace. Needed only where the graph holds several robots."),
  topics: z
    .strictObject({
      velocity: rosName.optional().describe("The topic that the base obeys. Its type comes from the subscriber."),
      color: rosName.optional().describe("Colour images, raw or compressed."),
      depth: rosName.optional().describe("Depth images."),
      scan: rosName.optional().describe("The lidar's scans."),
      odometry: rosName.optional().describe("Odometry."),
    })
    .prefault({}),
  footprint: z
    .strictObject({
      radius_m: positive(3, 0.22, "A round base's radius, or how far the outline stands out from the rectangle below."),
      front_m: length("For a base that is not round: the rectangle's reach ahead of the turning centre."),
      back_m: length("Its reach behind."),
      half_width_m: length("Its reach to each side."),
      height_m: positive(3, 0.8, "The robot's height. Depth points above it are no obstacle."),
    })
    .prefault({}),
});

const guard = z.strictObject({
  use_scan: z.boolean().default(true).describe("Whether the lidar guards the base."),
  use_depth: z.boolean().default(true).describe("Whether the depth camera guards the base."),
  holes_are_drops: z.boolean().default(true).describe("Whether a large hole in the depth of the floor is an obstacle."),
  creep_mps: positive(10, 0.2, "Top speed toward a side that no sensor covers."),
});

const polygon = z
  .array(z.tuple([z.number(), z.number()]))
  .min(3)
  .max(256);

const zones = z.strictObject({
  frame: z.string().min(1).default("odom").describe("`odom`, or a frame such as `map` that TF gives as its parent."),
  geofence: polygon.optional().describe("Corners, as [x, y] in metres, of the area that the robot must stay in."),
  keep_out: z
    .array(z.strictObject({ name: z.string(), polygon }))
    .max(64)
    .default([])
    .describe("Areas that it must stay out of, each with a `name` and a `polygon`."),
});

const list = z.array(z.string().min(1).max(256)).max(1000);

type List = typeof list;

function lists(kind: string): { allow: z.ZodOptional<List>; deny: z.ZodDefault<List>; confirm: z.ZodDefault<List> } {
  return {
    allow: list.optional().describe(`If given, only these ${kind} may be used.`),
    deny: list.default([]).describe(`These ${kind} may never be used.`),
    confirm: list.default([]).describe(`These ${kind} need a person's approval each time.`),
  };
}

const policy = z.strictObject({
  read_only: z.boolean().default(false).describe("Refuse everything but reading and stopping."),
  capabilities: z.strictObject(lists("capabilities or tools")).prefault({}),
  ros_names: z
    .strictObject({
      ...lists("ROS names"),
      trust: list
        .default([])
        .describe("Names freed from the built-in rules on raw actuators, parameters and controllers."),
    })
    .prefault({}),
  zones: zones.prefault({}),
  max_actions_per_minute: positive(1e9, 6000, "For each caller. Stops are never counted."),
  approve_by_elicitation: z.boolean().default(false).describe("Trust MCP clients to ask their user for approval."),
  arm_at_start: z.boolean().default(false).describe("Arm a real robot at start, except after a crash or an e-stop."),
});

const server = z.strictObject({
  port: z.int().min(0).max(65_535).default(8765).describe("The HTTP port on loopback."),
  lan: z.boolean().default(false).describe("Also serve HTTPS on every interface."),
  lan_port: z.int().min(0).max(65_535).default(8443).describe("The HTTPS port."),
  host_names: z
    .array(z.string().min(1))
    .default([])
    .describe("Names by which clients reach the robot, besides its own."),
  certificate: z
    .strictObject({ cert_file: z.string(), key_file: z.string() })
    .optional()
    .describe("Your own PEM `cert_file` and `key_file`, in place of the certificate that Pons makes."),
  max_requests_per_s: positive(
    1e9,
    1000,
    "For each token, with bursts of five seconds' worth. Stops are never counted.",
  ),
});

const limits = z.strictObject({
  max_linear_mps: positive(10, 1, "Top speed, forward or back."),
  max_angular_radps: positive(10, 1.5, "Top turning rate."),
  linear_acceleration_mps2: positive(20, 1, "How fast the base may gain speed."),
  linear_deceleration_mps2: positive(20, 2, "How fast a planned stop slows. A fault commands zero at once."),
  angular_acceleration_radps2: positive(50, 4, "How fast the turning rate may change."),
  max_drive_s: positive(3600, 30, "The longest that one drive lasts."),
  max_follow_s: positive(86_400, 600, "The longest that following lasts, unless it is started again."),
  max_goal_s: positive(86_400, 300, "The longest that a navigation goal runs before it is cancelled."),
});

const detector = z.strictObject({
  model: z.string().min(1).default("yolox_nano.onnx").describe("The detector's file name; see `pons models list`."),
  threads: z.int().min(1).max(64).default(1).describe("CPU threads for inference."),
});

export const configSchema = z.strictObject({
  version: z.literal(1, "Expected 1: this file is for a newer Pons").default(1).describe("The format of this file."),
  robot: robot.prefault({}),
  ros: z
    .strictObject({
      domain_id: z.int().min(0).max(232).optional().describe("The DDS domain. By default, `ROS_DOMAIN_ID` or 0."),
    })
    .prefault({}),
  limits: limits.prefault({}),
  detector: detector.prefault({}),
  guard: guard.prefault({}),
  policy: policy.prefault({}),
  ledger: z.strictObject({ max_mb: positive(1e5, 64, "Past this size, the oldest records are dropped.") }).prefault({}),
  server: server.prefault({}),
});

export type Config = z.output<typeof configSchema>;
export type RobotConfig = Config["robot"];
export type Limits = Config["limits"];
export type DetectorConfig = Config["detector"];
export type Footprint = RobotConfig["footprint"];
export type PolicyConfig = Config["policy"];
export type Zones = PolicyConfig["zones"];
export type ServerConfig = Config["server"];
