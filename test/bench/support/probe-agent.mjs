// Loaded by probe.ts into a server, and so into each of its worker threads.
import { connect } from "node:net";
import { createInterface } from "node:readline";
import { BroadcastChannel, isMainThread } from "node:worker_threads";

const channel = new BroadcastChannel("probe");
channel.unref();

function ownHeap() {
  globalThis.gc();
  const { heapUsed, external } = process.memoryUsage();
  return (heapUsed + external) / 1e6;
}

if (isMainThread) {
  let workers = 0;
  process.on("worker", (worker) => {
    workers += 1;
    worker.on("exit", () => workers--);
  });
  const heapOfAll = () =>
    new Promise((resolve) => {
      const heaps = [];
      const add = (heap) =>
        heaps.push(heap) > workers && resolve(heaps.reduce((sum, one) => sum + one));
      channel.onmessage = ({ data }) => add(data);
      add(ownHeap());
      channel.postMessage("heap");
    });
  const cpuMs = () => (process.cpuUsage().user + process.cpuUsage().system) / 1000;
  const socket = connect(
    Number(new URL(import.meta.url).searchParams.get("port")),
    "127.0.0.1",
  ).unref();
  createInterface({ input: socket }).on("line", async (question) => {
    socket.write(`${question === "cpu" ? cpuMs() : await heapOfAll()}\n`);
  });
} else {
  channel.onmessage = ({ data }) => data === "heap" && channel.postMessage(ownHeap());
}
