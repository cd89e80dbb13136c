// A server that was written against the first release of the library. It must keep compiling and
// running as it is, so it keeps the deprecated names.
import {
  defineServer,
  defineTool,
  page,
  type Setup,
  serve,
  type Tool,
  withViewData,
} from "@org/mcp-shared";
import { HttpClient, providerOptions, type Requester } from "@org/mcp-shared/http";
import { indexTexts } from "@org/mcp-shared/ranking";
import * as z from "zod";

interface Services {
  catalog: Requester;
  setup: Setup;
}

const lookUp: Tool<Services> = defineTool({
  name: "look_up",
  title: "Look up",
  description: "Reads one item from the provider.",
  annotations: { effect: "read", openWorld: true },
  input: { id: z.string() },
  misnomers: { id: /^sku$/ },
  output: z.object({ title: z.string() }),
  handler: ({ id }, { catalog, signal }) =>
    catalog.json(`https://catalog.test/${id}`, z.object({ title: z.string() }), { signal }),
});

const countTerms: Tool<Services> = defineTool({
  name: "count_terms",
  title: "Count terms",
  description: "Counts the terms in each text.",
  annotations: { effect: "read" },
  input: { texts: z.array(z.string()) },
  output: z.object({ counts: z.array(z.int()) }),
  handler({ texts }) {
    const counts = texts.map((text) => indexTexts([text]).uses.length);
    return withViewData(page(counts, { result: (counts) => ({ counts }) }), { texts });
  },
});

const remove: Tool<Services> = defineTool({
  name: "remove",
  title: "Remove",
  description: "Asks the user, and says what it would remove.",
  annotations: { effect: "destroy" },
  asks: true,
  input: { id: z.string() },
  output: z.string(),
  async handler({ id }, { confirm }) {
    await confirm(`Remove ${id}${process.env.PREVIEW_SUFFIX ?? ""}?`);
    return `Removed ${id}.`;
  },
});

await serve(
  defineServer({
    name: "released",
    version: "1.0.0",
    description: "A server for tests.",
    options: providerOptions(["catalog"]),
    context: (setup): Services => ({
      catalog: new HttpClient(setup).provider("catalog", { cacheSeconds: 600 }),
      setup,
    }),
    tools: [lookUp, countTerms, remove],
    resources: [],
    prompts: [],
  }),
);
