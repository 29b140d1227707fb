import type { Home } from "./home.ts";
import { type Config, configSchema } from "./schema.ts";
import { parseYaml } from "./yaml-file.ts";

/** An absent config is a valid one. */
export async function loadConfig(home: Home): Promise<Config> {
  const file = Bun.file(home.configFile);
  return parseYaml((await file.exists()) ? await file.text() : "", configSchema, home.configFile);
}

export function domainIdOf(config: Config, env: Record<string, string | undefined>): number {
  if (config.ros.domain_id !== undefined) return config.ros.domain_id;
  const parsed = configSchema.shape.ros.safeParse({ domain_id: Number(env.ROS_DOMAIN_ID ?? 0) });
  if (!parsed.success)
    throw new Error(`ROS_DOMAIN_ID must be a whole number from 0 to 232, not "${env.ROS_DOMAIN_ID}".`);
  return parsed.data.domain_id!;
}
