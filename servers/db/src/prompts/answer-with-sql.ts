import { definePrompt, type Prompt } from "@org/mcp-shared";
import * as z from "zod";
import type { Services } from "../setup/services.ts";
import { sourceArgument } from "../sources/arguments.ts";
import { schemaForPrompt } from "../sources/schema-summary.ts";

export const answerWithSql: Prompt<Services> = definePrompt({
  name: "answer_with_sql",
  title: "Answer with SQL",
  description: "Answers a question from the data, and shows the query behind the answer.",
  input: { question: z.string().min(1).describe("What you want to know."), source: sourceArgument },
  complete: { source: (_typed, { sources }) => sources.names },
  async message({ question, source }, { sources, signal, maxOutput }) {
    const { name, engine } = await sources.open(source, signal);
    return [
      `Answer this from the ${engine.dialect.name} database "${name}", using the query tool: ${question}\n`,
      "Let SQL do the arithmetic, and check that no join counts a row twice. Give the answer, then",
      "the query and any assumption that you made. If the data cannot answer it, say so.",
      `\nThe schema:\n${await schemaForPrompt(engine, maxOutput / 2, signal)}`,
    ].join("\n");
  },
});
