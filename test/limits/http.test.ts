// The limits of --http. That of a Redis command is in the cluster's tests.
import { once } from "node:events";
import { connect } from "node:net";
import { text } from "node:stream/consumers";
import { modernRequest, post } from "@org/mcp-shared/testing";
import { expect, onTestFinished, test } from "vitest";
import { startHttp } from "../../shared/src/testing/fixtures/start.fixture.ts";
import { MiB } from "./support.ts";

const callOf = (name, args) => modernRequest("tools/call", { name, arguments: args });
const statusOf = async (url, request) => (await fetch(url, request)).status;
const callOfSize = (bytes) =>
  callOf("length", { text: "x".repeat(bytes - callOf("length", { text: "" }).body.length) });

function headOf({ headers, body }) {
  const all = { host: "localhost", "content-length": body.length, ...headers };
  return `POST /mcp HTTP/1.1\r\n${Object.entries(all)
    .map(([name, value]) => `${name}: ${value}\r\n`)
    .join("")}\r\n`;
}

/** Opens sockets to the server, all of which are closed when the test ends. */
function socketsTo(url) {
  const sockets = [];
  onTestFinished(() => {
    for (const socket of sockets) socket.destroy();
  });
  return async () => {
    const socket = connect(new URL(url).port, "127.0.0.1").on("error", () => undefined);
    sockets.push(socket);
    await once(socket, "connect");
    return socket;
  };
}

async function metric(url, name) {
  const metrics = await (await fetch(new URL("/metrics", url))).text();
  return Number(new RegExp(`^${name} (\\d+)`, "m").exec(metrics)[1]);
}

test("a request has 16 MiB, nested 64 deep", async () => {
  const { url } = await startHttp();
  // The message, its params and the arguments are three levels.
  const nested = (depth) =>
    callOf("echo", { extra: JSON.parse("[".repeat(depth - 3) + "]".repeat(depth - 3)) });
  const statuses = [];
  for (const request of [callOfSize(16 * MiB + 1), callOfSize(16 * MiB), nested(65), nested(64)]) {
    statuses.push(await statusOf(url, request));
  }
  expect(statuses).toEqual([413, 200, 413, 200]);
});

test("a caller sends 2,000 requests a second", async () => {
  const { url, log } = await startHttp();
  const socket = (await socketsTo(url)()).resume();
  const request = { ...callOf("echo"), body: "{" };
  socket.write((headOf(request) + request.body).repeat(20_000));
  const refusals = () => log.filter(({ message }) => message === "refused");
  await expect.poll(() => refusals().length).toBe(20_000);
  const first = refusals().findIndex(({ status }) => status === 429);
  expect(refusals()[first].reason).toContain("2000 requests a second");
  await expect.poll(() => statusOf(url, callOf("echo"))).toBe(200);
});

test("512 requests run at once", async () => {
  const { url } = await startHttp();
  const open = socketsTo(url);
  const slow = callOf("wait", { ms: 600_000 });
  const sockets = await Promise.all(Array.from({ length: 512 }, open));
  for (const socket of sockets) socket.write(headOf(slow) + slow.body);
  await expect.poll(() => metric(url, "mcp_requests_in_flight")).toBe(512);
  expect(await statusOf(url, callOf("echo"))).toBe(503);
  sockets[0].destroy();
  await expect.poll(() => statusOf(url, callOf("echo"))).toBe(200);
});

test("the requests under way hold 256 MiB", async () => {
  const { url } = await startHttp();
  const open = socketsTo(url);
  const largest = callOfSize(16 * MiB);
  const sockets = await Promise.all(Array.from({ length: 16 }, open));
  const allButOneByte = Buffer.from(headOf(largest) + largest.body.slice(0, -1));
  await Promise.all(
    sockets.map((socket) => new Promise((done) => socket.write(allButOneByte, done))),
  );
  await expect
    .poll(async () => (await post(url, "tools/list")).error?.message)
    .toContain("256 MiB");
  const replies = sockets.map((socket) => once(socket, "data"));
  for (const socket of sockets) socket.write("}");
  for (const [reply] of await Promise.all(replies)) expect(String(reply)).toMatch(/^HTTP\/1.1 200/);
  expect(await statusOf(url, callOf("echo"))).toBe(200);
});

test("headers have 10 s to arrive, and a whole request 30 s", async () => {
  const { url } = await startHttp();
  const open = socketsTo(url);
  const request = callOf("echo");
  const whole =
    headOf({ ...request, headers: { ...request.headers, connection: "close" } }) + request.body;
  const statusAfter = async (split, seconds) => {
    const socket = await open();
    socket.write(whole.slice(0, split));
    setTimeout(() => socket.write(whole.slice(split)), seconds * 1000);
    return Number((await text(socket)).split(" ")[1]);
  };
  // The server looks every 2 s.
  const statuses = [
    statusAfter(30, 8),
    statusAfter(30, 14),
    statusAfter(-1, 28),
    statusAfter(-1, 34),
  ];
  expect(await Promise.all(statuses)).toEqual([200, 408, 200, 408]);
});

test("10,000 connections are kept", async () => {
  const { url } = await startHttp();
  const open = socketsTo(url);
  const served = async () => {
    const socket = await open();
    socket.write("GET /healthz HTTP/1.1\r\nhost: localhost\r\n\r\n");
    return new Promise((resolve) =>
      socket.once("data", () => resolve(socket)).once("close", () => resolve(undefined)),
    );
  };
  const kept = [];
  while (kept.length < 10_000) {
    kept.push(...(await Promise.all(Array.from({ length: 250 }, served))));
  }
  expect(kept.filter(Boolean)).toHaveLength(10_000);
  expect(await served()).toBeUndefined();
  kept[0].destroy();
  await expect.poll(async () => (await served()) !== undefined).toBe(true);
});
