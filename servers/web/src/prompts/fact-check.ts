import { definePrompt, type Prompt } from "@org/mcp-shared";
import * as z from "zod";

export const factCheck: Prompt = definePrompt({
  name: "fact_check",
  title: "Check a claim",
  description: "Weighs the evidence for and against a claim, and gives a verdict with sources.",
  input: { claim: z.string().trim().min(1).max(2000).describe("The statement to check.") },
  message: ({ claim }) =>
    [
      `Check this claim: ${claim}`,
      "",
      "1. Split it into parts that can each be true or false.",
      "2. Call research for evidence on both sides, and read the sources with fetch.",
      "3. Trace figures and quotations to their origin. Pages that copy one another count once.",
      "4. Call each part supported, refuted, misleading or unproven, and quote the deciding passage with its URL.",
    ].join("\n"),
});
