// nginx and Redis on loopback, for the current test.
import { spawn } from "node:child_process";
import { once } from "node:events";
import { chmodSync, readFileSync, writeFileSync } from "node:fs";
import { connect } from "node:net";
import { join } from "node:path";
import { findProgram, tempFolder } from "@org/mcp-shared/testing";
import { freePort } from "@org/mcp-shared/testing/programs";
import { Redis } from "ioredis";
import { expect, onTestFinished } from "vitest";
import { ROOT } from "../../scripts/src/workspace/index.ts";

export const HOW_TO_INSTALL = "needs nginx and Redis: apt-get install nginx redis-server";
export const areInstalled = () => Boolean(findProgram("nginx") && findProgram("redis-server"));

async function startService(program, args, port) {
  const child = spawn(findProgram(program), args, { stdio: ["ignore", "ignore", "inherit"] });
  const exited = once(child, "exit");
  const stop = () => {
    child.kill("SIGCONT");
    child.kill("SIGTERM");
    return exited;
  };
  onTestFinished(stop);
  const accepts = () => {
    const socket = connect(port, "127.0.0.1");
    return once(socket, "connect").then(
      () => socket.destroy() && true,
      () => false,
    );
  };
  await expect.poll(accepts).toBe(true);
  return { child, stop };
}

export async function startRedis(port) {
  port ??= await freePort();
  const args = ["--port", port, "--bind", "127.0.0.1", "--save", "", "--dir", tempFolder()];
  const url = `redis://127.0.0.1:${port}`;
  const client = new Redis(url, { lazyConnect: true });
  onTestFinished(() => client.disconnect());
  return { port, url, client, ...(await startService("redis-server", args, port)) };
}

/** Runs the configuration in the manual, with its ports changed, and returns the endpoint. */
export async function startNginx(replicaPorts) {
  const ports = [await freePort(), ...replicaPorts];
  const [, block] = /```nginx\n(.*?)```/s.exec(readFileSync(join(ROOT, "docs/http.md"), "utf8"));
  const folder = tempFolder();
  // When root starts nginx, its workers run as another user.
  chmodSync(folder, 0o755);
  const temporary = ["client_body", "proxy", "fastcgi", "uwsgi", "scgi"].map(
    (kind) => `${kind}_temp_path ${kind};`,
  );
  writeFileSync(
    join(folder, "nginx.conf"),
    `daemon off; pid nginx.pid; error_log error.log; events {}
    http { access_log off; ${temporary.join(" ")}\n${block.replace(/:808(\d)/g, (_, index) => `:${ports[index]}`)} }`,
  );
  await startService("nginx", ["-p", folder, "-c", "nginx.conf", "-e", "error.log"], ports[0]);
  return `http://127.0.0.1:${ports[0]}/mcp`;
}
