import type { RobotConfig } from "../config/schema.ts";
import type { BaseSearch } from "./find-base.ts";
import { TYPES } from "./messages.ts";
import { baseNameOf, isUnder, parentOf, resolveName, sharedDepth } from "./names.ts";
import type { TopicSummary } from "./topics.ts";
import type { Topic } from "./transport.ts";

export interface SensorTopics {
  color?: Topic;
  colorInfo?: Topic;
  depth?: Topic;
  depthInfo?: Topic;
  scan?: Topic;
  odometry?: Topic;
  clock?: Topic;
  transforms?: Topic;
  staticTransforms?: Topic;
}

export const IMAGE_TYPES: string[] = [TYPES.image, TYPES.compressedImage];

const NOT_A_COLOR_CAMERA = /depth|disparity|infra|\bir\b|confidence|mask|debug|annotated|overlay|detect/i;
const NOT_FACING_AHEAD = /rear|back|right|wrist|hand|\barm|down/i;

/** The first of the topics with the highest score. */
function best(topics: Topic[], scoreOf: (topic: Topic) => number): Topic | undefined {
  const [first] = topics.toSorted((a, b) => scoreOf(b) - scoreOf(a));
  return first && { name: first.name, type: first.type };
}

/** JPEG wins over raw: a raw frame is several times the kernel's default socket buffer, and is often lost whole. */
function colorScore({ name, type }: Topic): number {
  return (
    -8 * Number(NOT_FACING_AHEAD.test(name)) +
    4 * Number(/colou?r|rgb/i.test(name)) +
    2 * Number(type === TYPES.compressedImage) -
    Number(/preview|mono/.test(name))
  );
}

function infoFor(image: Topic | undefined, infos: Topic[]): Topic | undefined {
  if (!image) return undefined;
  const camera = parentOf(image.name.replace(/\/compressed$/, ""));
  const beside = infos.filter(({ name }) => parentOf(name) === camera);
  return best(beside, ({ name }) => Number(baseNameOf(name) === "camera_info"));
}

/** Picks our robot's sensors from the graph by ROS's naming habits. A topic named in the config is the only candidate. */
export function findSensors(topics: TopicSummary[], config: RobotConfig, base: BaseSearch): SensorTopics {
  const { namespace, otherNamespaces } = base;
  if (namespace === undefined) return {};
  const published = topics.filter(({ publishers }) => publishers > 0);
  const ofType = (types: string[]): Topic[] => published.filter(({ type }) => types.includes(type));

  const candidates = (configured: string | undefined, types: string[], suits = (_name: string) => true): Topic[] => {
    if (configured) return ofType(types).filter(({ name }) => name === resolveName(configured, namespace));
    const usable = ofType(types).filter(
      ({ name }) => suits(name) && !otherNamespaces.some((other) => isUnder(name, other)),
    );
    const own = usable.filter(({ name }) => isUnder(name, namespace));
    // A lone robot's sensors often sit outside its base's namespace. Among several robots, they could be anyone's.
    return own.length > 0 || otherNamespaces.length > 0 || config.namespace ? own : usable;
  };
  const named = (baseName: string) => (topic: Topic) => Number(topic.name === `${namespace}/${baseName}`);

  const cameras = candidates(
    config.topics.color,
    IMAGE_TYPES,
    (name) => !NOT_A_COLOR_CAMERA.test(name.slice(namespace.length)),
  );
  const color = best(cameras, colorScore);
  const depth = best(
    candidates(config.topics.depth, [TYPES.image], (name) => /depth/i.test(name)),
    ({ name }) => 2 * sharedDepth(name, color?.name ?? "") + Number(/aligned|registered/.test(name)),
  );
  const infos = ofType([TYPES.cameraInfo]);
  const transforms = (baseName: string): Topic | undefined =>
    best(
      ofType([TYPES.transforms]).filter(({ name }) => name === `/${baseName}` || name === `${namespace}/${baseName}`),
      named(baseName),
    );
  return {
    color,
    colorInfo: infoFor(color, infos),
    depth,
    depthInfo: infoFor(depth, infos),
    scan: best(candidates(config.topics.scan, [TYPES.scan]), named("scan")),
    odometry: best(
      candidates(config.topics.odometry, [TYPES.odometry]),
      (topic) => 2 * named("odom")(topic) + Number(baseNameOf(topic.name) === "odom"),
    ),
    clock: ofType([TYPES.clock])
      .map(({ name, type }) => ({ name, type }))
      .find(({ name }) => name === "/clock"),
    transforms: transforms("tf"),
    staticTransforms: transforms("tf_static"),
  };
}
