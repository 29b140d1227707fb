import type { Endpoint, Topic } from "../../transport.ts";

type Role = Endpoint["role"];

const ROS_TYPE = /^(\w+)\/(\w+)\/(\w+)$/;
const DDS_TYPE = /^(\w+)::(\w+)::dds_::(\w+?)(_Request)?_$/;

/** ROS 2's mapping: `/scan` is `rt/scan`, and `pkg/msg/Type` is `pkg::msg::dds_::Type_`. */
export function topicToDds({ name, type }: Topic): Topic {
  return { name: `rt${name}`, type: type.replace(ROS_TYPE, "$1::$2::dds_::$3_") };
}

export function requestsToDds({ name, type }: Topic): Topic {
  return { name: `rq${name}Request`, type: type.replace(ROS_TYPE, "$1::$2::dds_::$3_Request_") };
}

/** What a DDS reader or writer is to ROS. Undefined for a service's other parts, and for programs that are not ROS. */
export function fromDds({ name, type: ddsType }: Topic, role: Role): (Topic & { role: Role }) | undefined {
  const type = DDS_TYPE.exec(ddsType)?.slice(1, 4).join("/");
  if (!type) return undefined;
  if (name.startsWith("rt/")) return { name: name.slice(2), type, role };
  const service = /^rq(\/.+)Request$/.exec(name)?.[1];
  return service && role === "subscriber" ? { name: service, type, role: "server" } : undefined;
}
