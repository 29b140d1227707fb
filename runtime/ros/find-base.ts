import type { RobotConfig } from "../config/schema.ts";
import { TYPES } from "./messages.ts";
import { baseNameOf, isUnder, parentOf, resolveName } from "./names.ts";
import type { TopicSummary } from "./topics.ts";
import type { Topic } from "./transport.ts";

export interface BaseSearch {
  velocity?: Topic;
  /** Why there is no velocity topic, and what to do about it. */
  problem?: string;
  /** Undefined while it is unclear which robot is ours. */
  namespace?: string;
  otherNamespaces: string[];
}

const VELOCITY_TYPES: string[] = [TYPES.twistStamped, TYPES.twist];
/** Best first. Any other `cmd_vel…` is taken only when it is the robot's only one. */
const USUAL_NAMES = ["cmd_vel", "cmd_vel_stamped", "cmd_vel_unstamped"];
/** A node of a robot, such as ros2_control's `/diff_drive_controller`, as opposed to a robot's namespace. */
const NODE_SEGMENT = /\/(\w*_cont(roller)?|diff_?drive\w*|twist_mux)$/;

function namespaceOf({ name }: Topic): string {
  return parentOf(name).replace(NODE_SEGMENT, "");
}

function rankOf(topic: Topic): number {
  const index = USUAL_NAMES.indexOf(baseNameOf(topic.name));
  if (index < 0) return 2 * USUAL_NAMES.length;
  return parentOf(topic.name) === namespaceOf(topic) ? index : index + USUAL_NAMES.length;
}

function choose(candidates: TopicSummary[], wanted: string): Pick<BaseSearch, "velocity" | "problem"> {
  const [best] = candidates.toSorted(
    (a, b) =>
      rankOf(a) - rankOf(b) ||
      b.subscribers - a.subscribers ||
      VELOCITY_TYPES.indexOf(a.type) - VELOCITY_TYPES.indexOf(b.type),
  );
  if (!best) {
    return {
      problem:
        `Nothing subscribes to ${wanted} as Twist or TwistStamped. Start the base's driver, check ROS_DOMAIN_ID, ` +
        "or name its topic as robot.topics.velocity in config.yaml.",
    };
  }
  const rivals = new Set(candidates.filter((topic) => rankOf(topic) === rankOf(best)).map(({ name }) => name));
  if (rivals.size === 1) return { velocity: { name: best.name, type: best.type } };
  return {
    problem: `${[...rivals].join(" and ")} could each drive the base. Set robot.topics.velocity in config.yaml.`,
  };
}

/** Finds the topic that the base listens to, and takes its type from that subscriber. */
export function findBase(topics: TopicSummary[], config: RobotConfig): BaseSearch {
  const subscribed = topics.filter(({ type, subscribers }) => subscribers > 0 && VELOCITY_TYPES.includes(type));
  // Other Twist subscribers, such as an arm's servo, are no base.
  const candidates = subscribed.filter(({ name }) => baseNameOf(name).startsWith("cmd_vel"));
  const namespaces = [...new Set(candidates.map(namespaceOf))];
  const others = (ours: string): string[] => namespaces.filter((other) => other !== ours && !isUnder(ours, other));

  if (config.topics.velocity) {
    const name = resolveName(config.topics.velocity, config.namespace ?? "");
    const namespace = config.namespace ?? namespaceOf({ name, type: "" });
    const named = subscribed.filter((topic) => topic.name === name);
    return { ...choose(named, name), namespace, otherNamespaces: others(namespace) };
  }
  if (config.namespace === undefined && namespaces.length > 1) {
    const names = [...new Set(candidates.map(({ name }) => name))].join(", ");
    const problem = `These topics would move different robots: ${names}. Set robot.namespace in config.yaml.`;
    return { problem, otherNamespaces: namespaces };
  }
  const namespace = config.namespace ?? namespaces[0] ?? "";
  const ours = candidates.filter((topic) => namespaceOf(topic) === namespace);
  return { ...choose(ours, `${namespace}/cmd_vel`), namespace, otherNamespaces: others(namespace) };
}
