// The same eight tools over HTTP, through our library or, with BARE set, through the SDK alone.
import { createServer } from "node:http";
import { setFlagsFromString } from "node:v8";
import { runInNewContext } from "node:vm";
import { toNodeHandler } from "@modelcontextprotocol/node";
import { createMcpHandler, McpServer } from "@modelcontextprotocol/server";
import { defineServer, defineTool, serve } from "@org/mcp-shared";
import * as z from "zod";

setFlagsFromString("--expose-gc");
const collect = runInNewContext("gc");

const input = { a: z.number().default(0), b: z.number().default(0) };
const output = z.object({ value: z.number() });
const tools = [
  ...Array.from({ length: 7 }, (_, index) => [`add${index}`, ({ a, b }) => ({ value: a + b })]),
  ["heap", () => ({ value: collect() ?? process.memoryUsage().heapUsed })],
];

if (process.env.BARE) {
  const inputSchema = z.object(input);
  const handler = createMcpHandler(() => {
    const server = new McpServer({ name: "bare", version: "1.0.0" });
    for (const [name, run] of tools) {
      server.registerTool(
        name,
        { description: name, inputSchema, outputSchema: output },
        (args) => {
          const structuredContent = run(args);
          return {
            content: [{ type: "text", text: JSON.stringify(structuredContent) }],
            structuredContent,
          };
        },
      );
    }
    return server;
  });
  const listener = createServer({ keepAliveTimeout: 75_000 }, toNodeHandler(handler)).listen(
    0,
    "127.0.0.1",
    () => console.error(JSON.stringify({ url: `http://127.0.0.1:${listener.address().port}/mcp` })),
  );
} else {
  const annotations = { effect: "read" };
  await serve(
    defineServer({
      name: "bench",
      version: "1.0.0",
      description: "Tools that cost nothing.",
      options: {},
      context: () => ({}),
      tools: tools.map(([name, handler]) =>
        defineTool({ name, title: name, description: name, annotations, input, output, handler }),
      ),
      resources: [],
      prompts: [],
    }),
  );
}
