import { definePrompt, type Prompt } from "@org/mcp-shared";
import type { Services } from "../services.ts";
import { sourceArgument } from "../sources/arguments.ts";

export const exploreDatabase: Prompt<Services> = definePrompt({
  name: "explore_database",
  title: "Explore a database",
  description: "A guided first look at what a database holds.",
  input: { source: sourceArgument },
  complete: { source: (_typed, { sources }) => sources.names },
  async message({ source }, { sources, signal }) {
    const { name, engine } = sources.get(source);
    return [
      `Give me an overview of the ${engine.dialect} database "${name}": what its main tables stand for,`,
      "how they relate, and how large they are. Use query to count and sample rows. Point out",
      "anything that looks wrong in the data, and end with three questions that it could answer.",
      `\nIts schema:\n${await engine.schema(signal)}`,
    ].join("\n");
  },
});
