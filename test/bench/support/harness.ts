import { once } from "node:events";
import { readFileSync } from "node:fs";
import { createServer } from "node:http";
import { join } from "node:path";
import { ROOT } from "../../../scripts/src/workspace/index.ts";
import { RawClient } from "../../../shared/src/testing/raw-client.ts";
import { OFFICIAL_FS } from "../../support/official.ts";
import { asTime } from "./ratios.ts";

/** The newest revision that the peers speak, so that both sides do the same work. */
const REVISION = "2025-11-25";

export const serverScript = (name) => join(ROOT, "servers", name, "dist", "main.js");

/** Starts a server with a minimal client, so that the client's cost does not hide the server's. */
export async function startServer(script, args, env = {}) {
  // The server gets only the variables that a host passes on. NODE_EXTRA_CA_CERTS slows any start.
  const raw = new RawClient(script, args, {
    PATH: process.env.PATH,
    HOME: process.env.HOME,
    ...env,
  });
  await raw.initialize(REVISION);
  const { tools } = (await raw.request("tools/list")).result;
  return {
    tools,
    async call(name, args) {
      const { result, error } = await raw.request("tools/call", { name, arguments: args });
      if (error || result.isError) {
        throw new Error(`${name} failed: ${JSON.stringify(error ?? result.content)}`);
      }
      return result.structuredContent;
    },
    pid: raw.process.pid,
    peakMegabytes: () => peakMegabytes(raw.process.pid),
    stop() {
      raw.process.stdin.end();
      return raw.exited;
    },
  };
}

/** Returns the peak memory of a process in MB. It works only on Linux. */
export function peakMegabytes(pid) {
  return (/VmHWM:\s*(\d+)/.exec(readFileSync(`/proc/${pid}/status`, "utf8"))[1] * 1024) / 1e6;
}

/** Returns the resident memory of a process and all its descendants in MB. It works only on Linux. */
export function residentMegabytes(pid) {
  const read = (file) => readFileSync(`/proc/${pid}/${file}`, "utf8");
  const children = read(`task/${pid}/children`).match(/\d+/g) ?? [];
  const own = (/VmRSS:\s*(\d+)/.exec(read("status"))[1] * 1024) / 1e6;
  return children.reduce((sum, child) => sum + residentMegabytes(child), own);
}

/** Serves HTTP on loopback. Unlike the tests' helper it keeps no requests, and needs no test around it. */
export async function startSite(handle) {
  const site = createServer(handle);
  await once(site.listen(0, "127.0.0.1"), "listening");
  return { host: `127.0.0.1:${site.address().port}`, close: () => site.close() };
}

export async function time(work) {
  const start = performance.now();
  await work();
  return performance.now() - start;
}

export function median(values) {
  return values.toSorted((a, b) => a - b)[Math.floor(values.length / 2)];
}

/** Runs two measurements in alternating order, after one warm-up round, and returns their medians. */
export async function interleave(rounds, first, second) {
  const sides = [first, second].map((measure) => ({ measure, values: [] }));
  for (let round = 0; round <= rounds; round += 1) {
    for (const { measure, values } of round % 2 ? sides : sides.toReversed()) {
      values.push(await measure());
    }
  }
  return sides.map(({ values }) => median(values.slice(1)));
}

/** Compares our time from the spawn to the list of tools with a peer's. */
export async function compareStartUp(startOurs, startPeer, atMost) {
  const measure = (start) => async () => {
    const began = performance.now();
    const server = await start();
    const elapsed = performance.now() - began;
    await server.stop();
    return elapsed;
  };
  const [ours, peer] = await interleave(61, measure(startOurs), measure(startPeer));
  return { ...asTime(ours, peer), unit: "of the time", atMost };
}

export const startUpBesideOfficial = (root, startOurs, atMost) =>
  compareStartUp(startOurs, () => startServer(OFFICIAL_FS, [root]), atMost);
