import { type MessagePort, receiveMessageOnPort, workerData } from "node:worker_threads";
import { systemClock } from "../platform/clock.ts";
import { takeRealTimePriority } from "../platform/libc.ts";
import type { Topic } from "../ros/transport.ts";
import { connect } from "../ros/transports/connect.ts";
import { Boards } from "./boards.ts";
import { ControlLoop } from "./loop.ts";
import type { BodySetup } from "./setup.ts";
import { TICK_MS } from "./signals.ts";

const PRIORITY = 50;
/** When idle, the loop still reports this often, to show that it is alive. */
const IDLE_TICK_MS = 250;

/** `mailbox` brings the velocity topic. This thread never returns to its event loop, so it polls when the bell rings. */
function run({ address, memory, config, mailbox }: BodySetup & { mailbox: MessagePort }): never {
  const clock = systemClock();
  const boards = new Boards(memory);
  const loop = new ControlLoop(boards, connect(address), clock, config);
  boards.report.value.realTime = Number(takeRealTimePriority(PRIORITY));

  let [heardRings, deadlineMs, isActive] = [-1, clock.nowMs(), false];
  for (;;) {
    const rings = boards.doorbell.rings;
    const lateMs = clock.nowMs() - deadlineMs;
    const isNews = rings !== heardRings;
    if (!isNews && lateMs < 0) {
      boards.doorbell.wait(rings, -lateMs);
      continue;
    }
    heardRings = rings;
    for (let mail = isNews && receiveMessageOnPort(mailbox); mail; mail = receiveMessageOnPort(mailbox)) {
      loop.attach(mail.message as Topic);
    }

    const wasActive = isActive;
    isActive = loop.tick(isNews);
    if (!wasActive || !isActive) {
      deadlineMs = clock.nowMs() + (isActive ? TICK_MS : IDLE_TICK_MS);
    } else if (lateMs >= 0) {
      const missed = Math.floor(lateMs / TICK_MS);
      deadlineMs += (missed + 1) * TICK_MS;
      boards.tickLateness.record(lateMs);
      boards.missedTicks.value.count += missed;
      boards.missedTicks.publish();
    }
  }
}

run(workerData);
