import { definePrompt, type Prompt } from "@org/mcp-shared";
import * as z from "zod";

export const researchTopic: Prompt = definePrompt({
  name: "research_topic",
  title: "Research a topic",
  description: "Searches, reads several sources and writes a summary that cites them.",
  input: { topic: z.string().trim().min(1).max(2000).describe("The subject or question.") },
  message: ({ topic }) =>
    [
      `Research this topic: ${topic}`,
      "",
      "1. Call research with two or three differently worded queries.",
      "2. Draw on at least three independent sources, and read on in the best with fetch. Prefer primary ones.",
      "3. Lead with the answer. Give the URL behind each claim, and dates where they matter.",
      "4. Say where the sources disagree and what you could not find out.",
    ].join("\n"),
});
