import { afterAll, describe, expect, test } from "bun:test";
import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { builtInScenes, loadScene, sceneSchema } from "../../runtime/sim/scene.ts";

const folder = mkdtempSync(join(tmpdir(), "pons-scene-"));
afterAll(() => rmSync(folder, { recursive: true }));

async function writeScene(name: string, text: string): Promise<string> {
  const path = join(folder, name);
  await Bun.write(path, text);
  return path;
}

describe("loadScene", () => {
  test.each(Object.keys(builtInScenes))("loads the built-in scene %s", async (name) => {
    const scene = await loadScene(name);
    expect(scene.walls.length).toBeGreaterThanOrEqual(4);
    expect(scene.people[0]?.name).toBe("alex");
  });

  test("loads YAML and JSON files, and fills in what they leave out", async () => {
    const fromYaml = await loadScene(await writeScene("low.yaml", "camera:\n  height_m: 0.3\n"));
    expect(fromYaml).toMatchObject({ version: 1, camera: { height_m: 0.3, width: 640 }, lidar: { beams: 360 } });
    expect(await loadScene(await writeScene("low.json", '{"camera": {"height_m": 0.3}}'))).toEqual(fromYaml);
  });

  test.each(["flta", "constructor", folder])("lists the built-in scenes when one is not found (%#)", async (name) => {
    await expect(loadScene(name)).rejects.toThrow("(flat, open)");
  });

  test("names the file, the line and the nearest key of a misspelling", async () => {
    const path = await writeScene("typo.yaml", "seed: 2\nrobot:\n  radius: 0.2\n");
    await expect(loadScene(path)).rejects.toThrow(/typo\.yaml:3.*radius_m/);
  });

  test("loads the example in the documentation", async () => {
    const page = await Bun.file(new URL("../../docs/simulator.md", import.meta.url)).text();
    const example = /```yaml\n(.*?)```/s.exec(page)![1]!;
    expect((await loadScene(await writeScene("example.yaml", example))).people).toHaveLength(1);
  });
});

describe("sceneSchema", () => {
  const wall = { from: { x_m: 0, y_m: 0 }, to: { x_m: 4, y_m: 0 } };
  const person = { name: "kim", start: {} };

  test.each<[string, object]>([
    ["version", { version: 2 }],
    ["camera.width", { camera: { width: 100_000 } }],
    ["camera.min_range_m", { camera: { min_range_m: 9 } }],
    ["lidar.min_range_m", { lidar: { min_range_m: 2, max_range_m: 1 } }],
    ["robot.radius_m", { robot: { radius_m: Number.NaN } }],
    ["floor.colour", { floor: { colour: "red" } }],
    ["walls", { walls: Array(129).fill(wall) }],
    ["walls.0.to", { walls: [{ ...wall, to: wall.from }] }],
    ["walls.0.doorways.0", { walls: [{ ...wall, doorways: [{ at_m: 3.8 }] }] }],
    ["walls.0.doorways.1", { walls: [{ ...wall, doorways: [{ at_m: 1 }, { at_m: 2 }] }] }],
    ["people.1.name", { people: [person, person] }],
  ])("rejects a bad %s", (path, scene) => {
    expect(sceneSchema.safeParse(scene).error?.issues.map((issue) => issue.path.join("."))).toEqual([path]);
  });
});
