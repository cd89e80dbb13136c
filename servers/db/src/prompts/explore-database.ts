import { definePrompt, type Prompt } from "@org/mcp-shared";
import type { Services } from "../setup/services.ts";
import { sourceArgument } from "../sources/arguments.ts";
import { schemaForPrompt } from "../sources/schema-summary.ts";

export const exploreDatabase: Prompt<Services> = definePrompt({
  name: "explore_database",
  title: "Explore a database",
  description: "A guided first look at what a database holds.",
  input: { source: sourceArgument },
  complete: { source: (_typed, { sources }) => sources.names },
  async message({ source }, { sources, signal, maxOutput }) {
    const { name, engine } = await sources.open(source, signal);
    return [
      `Give me an overview of the ${engine.dialect.name} database "${name}": what its main tables stand for,`,
      "how they relate, and how large they are. Use describe_table with profile, and query. Point out",
      "anything that looks wrong in the data, and end with three questions that it could answer.",
      `\nIts schema:\n${await schemaForPrompt(engine, maxOutput / 2, signal)}`,
    ].join("\n");
  },
});
