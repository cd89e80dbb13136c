import { defineResource, type Resource } from "@org/mcp-shared";
import type { Requester } from "@org/mcp-shared/http";
import * as z from "zod";
import { forecast } from "../open-meteo/forecast.ts";

export const week: Resource<{ meteo: Requester }> = defineResource({
  uri: "weather://week/{city}",
  name: "week",
  title: "The week's weather",
  description: "Seven days of weather for a city, in metric units.",
  mimeType: "application/json",
  input: { city: z.string().max(200) },
  read: async ({ city }, { meteo, signal }) =>
    JSON.stringify(await forecast(meteo, { city, imperial: false, days: 7 }, signal)),
});
