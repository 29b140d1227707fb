import { checked, loadCyclone } from "./library.ts";
import type { CycloneAddress } from "./transport.ts";

type Environment = Record<string, string | undefined>;

export interface Domain {
  address: CycloneAddress;
  /** Tells the other participants that we are gone, so that they need not wait for our lease to run out. */
  leave(): void;
}

/** Images arrive as bursts of fragments. The kernel grants at most `net.core.rmem_max` of the buffer asked for. */
const TUNING = `<Internal>
  <SocketReceiveBufferSize max="16MiB"/><MaxSampleSize>64MiB</MaxSampleSize>
  <WriterLingerDuration>100ms</WriterLingerDuration><NackDelay>5ms</NackDelay>
</Internal>`;

const LOCALHOST_ONLY = `<General>
  <Interfaces><NetworkInterface address="127.0.0.1"/></Interfaces><AllowMulticast>false</AllowMulticast>
</General>`;

/** Cyclone's XML for the discovery settings that ROS 2 reads from the environment. Later parts override earlier ones. */
export function cycloneConfig(env: Environment): string {
  const range = env.ROS_AUTOMATIC_DISCOVERY_RANGE;
  const peers = (env.ROS_STATIC_PEERS ?? "").split(";").filter((peer) => peer.trim() !== "");
  const peerList = peers.map((peer) => `<Peer Address="${Bun.escapeHTML(peer.trim())}"/>`).join("");
  const noMulticast = range === "LOCALHOST" || range === "OFF";
  const loopback = env.ROS_LOCALHOST_ONLY === "1" || (noMulticast && peers.length === 0);
  return [
    TUNING,
    loopback ? LOCALHOST_ONLY : noMulticast && "<General><AllowMulticast>false</AllowMulticast></General>",
    // A well-known port and a greeting to localhost let us meet nodes that keep to this machine, whatever our own range.
    `<Discovery><ParticipantIndex>auto</ParticipantIndex><Peers AddLocalhost="true">${peerList}</Peers></Discovery>`,
    env.CYCLONEDDS_URI,
  ]
    .filter(Boolean)
    .join(",");
}

/** Joins a DDS domain, once in a process. Its threads then share the participant through the address. */
export function joinDomain(domainId: number, env: Environment): Domain {
  const dds = loadCyclone();
  const attempt = `join domain ${domainId} (check the network interfaces and CYCLONEDDS_URI)`;
  const domain = checked(dds, dds.dds_create_domain(domainId, cycloneConfig(env)), attempt);
  const participant = checked(dds, dds.dds_create_participant(domainId, null, null), attempt);
  return { address: { kind: "dds", participant }, leave: () => void dds.dds_delete(domain) };
}
