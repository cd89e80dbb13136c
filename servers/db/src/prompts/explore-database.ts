import { definePrompt, type Prompt } from "@org/mcp-shared";
import { schemaWithin } from "../schema/compact.ts";
import type { Services } from "../services.ts";
import { sourceArgument } from "../sources/arguments.ts";

export const exploreDatabase: Prompt<Services> = definePrompt({
  name: "explore_database",
  title: "Explore a database",
  description: "A guided first look at what a database holds.",
  input: { source: sourceArgument },
  complete: { source: (_typed, { sources }) => sources.names },
  async message({ source }, { sources, signal, maxOutput }) {
    const { name, engine } = await sources.open(source, signal);
    return [
      `Give me an overview of the ${engine.dialect} database "${name}": what its main tables stand for,`,
      "how they relate, and how large they are. Use describe_table with profile, and query. Point out",
      "anything that looks wrong in the data, and end with three questions that it could answer.",
      `\nIts schema:\n${await schemaWithin(engine, maxOutput / 2, signal)}`,
    ].join("\n");
  },
});
