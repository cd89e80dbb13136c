// Measures a running server from inside, worker threads included.
import { once } from "node:events";
import { createServer } from "node:net";
import { createInterface } from "node:readline";
import { startServer } from "./harness.ts";

/** Like `startServer`, with an agent in the process that answers questions over a loopback socket. */
export async function startProbed(script, args) {
  const listener = createServer();
  await once(listener.listen(0, "127.0.0.1"), "listening");
  const agent = new URL(`probe-agent.mjs?port=${listener.address().port}`, import.meta.url);
  const [server, [socket]] = await Promise.all([
    startServer("--expose-gc", ["--import", agent.href, script, ...args]),
    once(listener, "connection"),
  ]);
  listener.close();
  const answers = createInterface({ input: socket })[Symbol.asyncIterator]();
  const ask = async (question) => {
    socket.write(`${question}\n`);
    return Number((await answers.next()).value);
  };
  return {
    ...server,
    cpuMs: () => ask("cpu"),
    /** Returns the heap of all threads after a garbage collection. */
    heapMegabytes: () => ask("heap"),
  };
}
