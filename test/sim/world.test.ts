import { describe, expect, test } from "bun:test";
import type { z } from "zod";
import { loadScene, sceneSchema } from "../../runtime/sim/scene.ts";
import { CapsuleTarget } from "../../runtime/sim/world/capsule-target.ts";
import {
  addScaled,
  length,
  scale,
  subtract,
  type Vector,
  vector,
  wrapAngle,
} from "../../runtime/sim/world/geometry.ts";
import { Random } from "../../runtime/sim/world/random.ts";
import { capsule } from "../../runtime/sim/world/shapes.ts";
import { World } from "../../runtime/sim/world/world.ts";

type SceneInput = z.input<typeof sceneSchema>;

interface Frame {
  rgb: Uint8Array;
  depthMm: Uint16Array;
  depthAtM(column: number, row: number): number;
}

/** With odd sides, pixel (80, 60) is on the optical axis. */
const EXACT_CAMERA = { width: 161, height: 121, x_m: 0, colour_noise: 0, depth_noise_at_1m_m: 0, hole_share: 0 };

function worldOf(scene: SceneInput): World {
  const camera = { ...EXACT_CAMERA, ...scene.camera };
  return new World(sceneSchema.parse({ ...scene, camera, lidar: { noise_m: 0, ...scene.lidar } }));
}

function wallAhead(faceXM: number): NonNullable<SceneInput["walls"]> {
  return [{ from: { x_m: faceXM + 0.06, y_m: -9 }, to: { x_m: faceXM + 0.06, y_m: 9 } }];
}

function drive(world: World, linearMps: number, angularRadps: number, durationS: number): void {
  world.command(linearMps, angularRadps);
  for (let tick = 0; tick < Math.round(durationS * 100); tick++) world.step(0.01);
}

function frameOf(world: World): Frame {
  const { width, height } = world.intrinsics;
  const rgb = new Uint8Array(3 * width * height);
  const depthMm = new Uint16Array(width * height);
  world.render(rgb, depthMm);
  return { rgb, depthMm, depthAtM: (column, row) => depthMm[row * width + column]! / 1000 };
}

function scanOf(world: World): Float32Array {
  const rangesM = new Float32Array(world.scene.lidar.beams);
  world.scan(rangesM);
  return rangesM;
}

describe("the base", () => {
  test("gathers speed within its cap, and keeps its last command", () => {
    const world = worldOf({});
    drive(world, 1, 0, 0.1);
    expect(world.truth().robot.linearMps).toBeCloseTo(0.2, 6);
    world.step(10);
    expect(world.truth().robot.linearMps).toBe(1);
    expect(world.timeS).toBe(10.1);
  });

  test("clamps to its top speeds, and stops on a command that is not a number", () => {
    const world = worldOf({});
    drive(world, 9, -9, 2);
    expect(world.truth().robot).toMatchObject({ linearMps: 1.2, angularRadps: -2.5 });
    drive(world, Number.NaN, 1, 2);
    expect(world.truth().robot).toMatchObject({ linearMps: 0, angularRadps: 0 });
    expect(() => world.step(Number.NaN)).toThrow(RangeError);
  });

  test.each<[string, SceneInput, number]>([
    ["a wall", { walls: wallAhead(1) }, 1 - 0.012 - 0.18],
    ["a table top", { furniture: [{ kind: "table", x_m: 1.4, y_m: 0 }] }, 1 - 0.18],
    ["a person", { people: [{ name: "kim", start: { x_m: 1 } }] }, 1 - 0.22 - 0.18],
    ["the edge of a drop", { drops: [{ x_m: 2, y_m: 0, size_x_m: 2, size_y_m: 2 }] }, 1],
  ])("stalls at %s, and can back away", (_, scene, stopsAtM) => {
    const world = worldOf(scene);
    drive(world, 1, 0, 2);
    const stalled = world.odometry();
    drive(world, 1, 0.5, 1);
    expect(world.odometry()).toEqual({ ...stalled, linearMps: 0, angularRadps: 0 });
    expect(world.truth().robot.xM).toBeCloseTo(stopsAtM, 3);
    expect(world.truth().contacts).toBe(1);

    drive(world, -0.3, 0, 1);
    expect(world.truth().robot.xM).toBeLessThan(stopsAtM - 0.2);
    drive(world, 1, 0, 2);
    expect(world.truth().contacts).toBe(2);
  });

  test("turns on the spot against a wall, and cannot jump it in one long step", () => {
    const world = worldOf({ walls: wallAhead(1) });
    world.command(1.2, 0);
    world.step(3);
    drive(world, 0, 1, 1);
    expect(world.truth().robot.xM).toBeLessThan(1);
    expect(world.truth().robot.yawRad).toBeGreaterThan(0.8);
  });
});

describe("odometry", () => {
  test("starts at zero wherever the base does, drifts a little, and rests when the base does", () => {
    const world = worldOf({ robot: { start: { x_m: 3, y_m: 1, yaw_rad: Math.PI / 2 } } });
    expect(world.odometry()).toEqual({ xM: 0, yM: 0, yawRad: 0, linearMps: 0, angularRadps: 0 });
    drive(world, 0.5, 0, 10);
    drive(world, 0, 0, 1);
    const rested = world.odometry();
    const errorM = Math.hypot(rested.xM - (world.truth().robot.yM - 1), rested.yM);
    expect(errorM).toBeGreaterThan(0);
    expect(errorM).toBeLessThan(0.04);
    world.step(5);
    expect(world.odometry()).toEqual(rested);
  });
});

describe("people", () => {
  test("wait, walk, pause, and stay at the end of their route", () => {
    const waypoints = [
      { x_m: 3, y_m: 0, pause_s: 2 },
      { x_m: 3, y_m: 1, speed_mps: 1 },
    ];
    const world = worldOf({ people: [{ name: "kim", start: { x_m: 2 }, start_delay_s: 1, waypoints }] });
    const after = (durationS: number): { xM: number; yM: number } => {
      world.step(durationS);
      return world.truth().people[0]!;
    };
    expect(after(0.9).xM).toBe(2);
    expect(after(1.3).xM).toBeCloseTo(2.5, 1);
    expect(after(2.8)).toMatchObject({ xM: 3, yM: 0 });
    expect(after(10)).toMatchObject({ xM: 3, yM: 1 });
  });

  test("wait for the robot to leave their way", () => {
    const world = worldOf({
      people: [{ name: "kim", start: { x_m: 0.1, y_m: 2 }, waypoints: [{ x_m: 0.1, y_m: -2 }] }],
    });
    world.step(10);
    expect(world.truth().people[0]!.yM).toBeGreaterThan(0.5);
    drive(world, -0.5, 0, 10);
    expect(world.truth()).toMatchObject({ people: [{ yM: expect.closeTo(-2, 6) }], contacts: 0 });
  });

  test("can be placed by name, even on the robot, which can then drive out", () => {
    const world = worldOf({ people: [{ name: "kim", start: { x_m: 2 } }] });
    expect(() => world.placePerson("lee", 0, 0)).toThrow("The scene has kim");
    world.placePerson("kim", 0.2, 0);
    drive(world, -0.5, 0, 1);
    expect(world.truth().robot.xM).toBeLessThan(-0.3);
  });
});

describe("the lidar", () => {
  test("runs counter-clockwise from behind the base", () => {
    const rangesM = scanOf(worldOf({ walls: wallAhead(2), robot: { start: { yaw_rad: -Math.PI / 2 } } }));
    expect(rangesM[270]).toBeCloseTo(2, 5);
    expect(rangesM[330]).toBeCloseTo(4, 5);
    expect(rangesM[90]).toBe(Infinity);
  });

  test("sees only what crosses its height, within its range", () => {
    const furniture: SceneInput["furniture"] = [{ kind: "table", x_m: 1.4, y_m: 0 }];
    expect(scanOf(worldOf({ furniture }))[180]).toBe(Infinity);
    expect(scanOf(worldOf({ furniture, lidar: { height_m: 0.73 } }))[180]).toBeCloseTo(1, 5);
    expect(scanOf(worldOf({ walls: wallAhead(13) }))[180]).toBe(Infinity);
  });

  test("sees a person as two legs", () => {
    const rangesM = scanOf(worldOf({ people: [{ name: "kim", start: { x_m: 1.5 } }] }));
    const legStarts = rangesM.filter((rangeM, beam) => rangeM < Infinity && rangesM[beam - 1] === Infinity);
    expect([...legStarts]).toEqual([expect.closeTo(1.5, 0), expect.closeTo(1.5, 0)]);
  });
});

describe("the camera", () => {
  test("measures depth along its axis, from its mount", () => {
    const frame = frameOf(worldOf({ walls: wallAhead(2), camera: { x_m: 0.1 } }));
    for (let column = 0; column < 161; column++) expect(frame.depthAtM(column, 60)).toBe(1.9);
  });

  test("sees a level floor when pitched down", () => {
    const world = worldOf({ camera: { height_m: 0.5, pitch_rad: 0.4 } });
    const { fy, cy } = world.intrinsics;
    const frame = frameOf(world);
    for (let row = 40; row < 121; row++) {
      expect(frame.depthAtM(row, row) * (Math.sin(0.4) + (Math.cos(0.4) * (row - cy)) / fy)).toBeCloseTo(0.5, 2);
    }
    expect(frame.depthAtM(80, 28)).toBe(0);
  });

  test("looks down a flight of steps", () => {
    const drops = [
      { x_m: 0.75, y_m: 0, size_x_m: 0.7, size_y_m: 1, depth_m: 0.2 },
      { x_m: 1.6, y_m: 0, size_x_m: 1, size_y_m: 1, depth_m: 0.4 },
    ];
    const depthOnAxisM = (slope: number): number =>
      frameOf(worldOf({ drops, camera: { height_m: 1, pitch_rad: Math.atan(slope) } })).depthAtM(80, 60);
    expect(depthOnAxisM(4)).toBeCloseTo(Math.hypot(0.25, 1), 2);
    expect(depthOnAxisM(2)).toBeCloseTo(Math.hypot(0.6, 1.2), 2);
    expect(depthOnAxisM(1)).toBeCloseTo(Math.hypot(1.4, 1.4), 2);
    expect(depthOnAxisM(0.5)).toBeCloseTo(Math.hypot(2.1, 1.05), 2);
  });

  test("shows a person to the left on the left, in colour and depth alike", () => {
    const person = { name: "kim", looks: { shirt: "#00ff00" }, start: { x_m: 2, y_m: 1 } };
    const frame = frameOf(worldOf({ people: [person], walls: wallAhead(4) }));
    const shirt = [...frame.depthMm.keys()].filter((pixel) => frame.rgb[3 * pixel] === 0);
    expect(shirt.length).toBeGreaterThan(200);
    expect(shirt.filter((pixel) => Math.abs((pixel % 161) - 40) > 15)).toEqual([]);
    expect(shirt.filter((pixel) => Math.abs(frame.depthMm[pixel]! - 2000) > 150)).toEqual([]);
  });

  test.each([1, 3])("has the set holes, and noise that grows with the square of the range (%d m)", (rangeM) => {
    const camera = { depth_noise_at_1m_m: 0.004, hole_share: 0.1 };
    const band = frameOf(worldOf({ walls: wallAhead(rangeM), camera })).depthMm.slice(30 * 161, 70 * 161);
    const errorsMm = [...band].filter((depthMm) => depthMm > 0).map((depthMm) => depthMm - 1000 * rangeM);
    const spreadMm = Math.hypot(...errorsMm) / Math.sqrt(errorsMm.length);
    expect(errorsMm.length / band.length).toBeCloseTo(0.9, 1);
    expect(spreadMm / (4 * rangeM ** 2)).toBeCloseTo(1, 1);
  });

  test("dims colour, and not depth, in low light", () => {
    const [bright, dim] = [1, 0.25].map((light_level) => frameOf(worldOf({ light_level })));
    expect(dim!.rgb[0]).toBe(Math.round(bright!.rgb[0]! / 4));
    expect(dim!.depthMm).toEqual(bright!.depthMm);
  });

  test("and the lidar refuse buffers of the wrong size", () => {
    expect(() => worldOf({}).render(new Uint8Array(3), new Uint16Array(1))).toThrow(RangeError);
    expect(() => worldOf({}).scan(new Float32Array(1))).toThrow(RangeError);
  });
});

test("a ray meets a tapered capsule where it first meets one of the spheres along it", () => {
  const random = new Random(1, "test");
  const point = (spreadM: number): Vector => scale(vector(random.normal(), random.normal(), random.normal()), spreadM);
  for (let trial = 0; trial < 500; trial++) {
    const shape = capsule(point(0.15), point(0.15), 0.05 + 0.3 * random.uniform(), 0.2, [0, 0, 0]);
    const eye = vector(-2, 0, 0);
    const aim = subtract(point(0.15), eye);
    const ray = scale(aim, 1 / length(aim));
    const sphereHitsM = Array.from({ length: 501 }, (_, step) => {
      const centre = subtract(addScaled(shape.start, subtract(shape.end, shape.start), step / 500), eye);
      const radiusM = shape.startRadiusM + ((shape.endRadiusM - shape.startRadiusM) * step) / 500;
      const closestM = centre.x * ray.x + centre.y * ray.y + centre.z * ray.z;
      return closestM - Math.sqrt(radiusM ** 2 - length(centre) ** 2 + closestM ** 2) || Infinity;
    });
    expect(new CapsuleTarget(shape, eye).hit(ray.x, ray.y, ray.z)).toBeCloseTo(Math.min(...sphereHitsM), 3);
  }
});

describe("the flat", () => {
  test("gives the same bytes for a seed, whichever other sensors are read", async () => {
    const scene = await loadScene("flat");
    const run = (seed: number, before: (world: World) => unknown, read: (world: World) => unknown): unknown => {
      const world = new World({ ...scene, seed, camera: { ...scene.camera, width: 64, height: 48 } });
      before(world);
      drive(world, 0.2, 0.3, 1);
      return read(world);
    };
    const sensors: ((world: World) => unknown)[] = [
      (world) => frameOf(world).rgb,
      scanOf,
      (world) => frameOf(world).depthMm,
      (world) => world.odometry(),
    ];
    sensors.forEach((read, index) => {
      const alone = run(1, () => {}, read);
      expect(run(1, sensors[(index + 1) % sensors.length]!, read)).toEqual(alone);
      expect(run(2, () => {}, read)).not.toEqual(alone);
    });
  });

  test("leaves room ahead of the robot and behind it", async () => {
    const world = new World(await loadScene("flat"));
    drive(world, 0.5, 0, 2.8);
    expect(world.truth().robot.xM).toBeGreaterThan(1.2);
    drive(world, -0.5, 0, 5.6);
    expect(world.truth().robot.xM).toBeLessThan(-1);
    expect(world.truth().contacts).toBe(0);
  });

  test.each([1, 1.5])("lets a wide robot drive straight at Alex from %d m behind for a whole lap", async (gapM) => {
    const scene = await loadScene("flat");
    const world = new World({ ...scene, robot: { ...scene.robot, radius_m: 0.35 } });
    const rooms = new Set<string>();
    while (world.timeS < 65) {
      const { robot, people } = world.truth();
      const [dxM, dyM] = [people[0]!.xM - robot.xM, people[0]!.yM - robot.yM];
      drive(world, 4 * (Math.hypot(dxM, dyM) - gapM), 3 * wrapAngle(Math.atan2(dyM, dxM) - robot.yawRad), 0.05);
      rooms.add(`${robot.xM > 4}, ${robot.yM > 2.3}`);
    }
    expect(rooms.size).toBe(4);
    expect(world.truth().contacts).toBe(0);
  });
});
