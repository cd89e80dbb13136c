// Gives a whole test run one database server of each kind, started only if a test asks for it.
import { once } from "node:events";
import { createServer } from "node:http";

export async function setup({ provide }) {
  const instances = new Map();
  const broker = createServer(async ({ url }, response) => {
    const kind = url.slice(1);
    const { startInstance } = await import("./instances.fixture.ts");
    if (!instances.has(kind)) instances.set(kind, startInstance(kind, { tls: true }));
    response.end(
      JSON.stringify(await instances.get(kind).catch((error) => ({ failure: String(error) }))),
    );
  }).listen(0, "127.0.0.1");
  await once(broker, "listening");
  provide("databaseBroker", `http://127.0.0.1:${broker.address().port}`);

  return async () => {
    broker.close();
    await Promise.allSettled(
      [...instances.values()].map(async (instance) => (await instance).stop()),
    );
  };
}
