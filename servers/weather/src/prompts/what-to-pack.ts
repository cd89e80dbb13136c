import { definePrompt, type Prompt } from "@org/mcp-shared";
import * as z from "zod";

export const whatToPack: Prompt = definePrompt({
  name: "what_to_pack",
  title: "What to pack",
  description: "A packing list that fits the coming week's weather.",
  input: { city: z.string().min(1).describe("Where the trip goes.") },
  message: ({ city }) => `Call get_weather for 7 days in ${city}, then tell me what to pack.`,
});
