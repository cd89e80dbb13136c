import { ToolError } from "@org/mcp-shared";
import type { Requester } from "@org/mcp-shared/http";
import * as z from "zod";

export const place = z.object({ name: z.string(), latitude: z.number(), longitude: z.number() });
type Place = z.output<typeof place>;

const area = z.string().optional();
const match = place.extend({ admin1: area, country: area, country_code: area });
const reply = z.object({ results: z.array(match).default([]) });

/**
 * Finds the best match for "Paris" or "Paris, Texas". The name in the result includes the region.
 */
export async function findPlace(api: Requester, city: string, signal: AbortSignal): Promise<Place> {
  const [name, ...regions] = city.split(/\s*,\s*/).filter(Boolean);
  const url = "https://geocoding-api.open-meteo.com/v1/search";
  const { results } = await api.json(url, reply, { query: { name, count: 20 }, signal });
  for (const { name, admin1, country, country_code, latitude, longitude } of results) {
    const areas = [admin1, country, country_code].map((area) => area?.toLowerCase());
    if (!regions.every((area) => areas.includes(area.toLowerCase()))) continue;
    return { name: [name, admin1, country].filter(Boolean).join(", "), latitude, longitude };
  }
  const candidates = results.map(({ name, admin1, country }) =>
    [name, admin1 ?? country].join(", "),
  );
  const hint = candidates[0]
    ? `Try: ${candidates.join("; ")}.`
    : 'Check the spelling. Write "City, Region".';
  throw new ToolError("not_found", `No place is called "${city}".`, { hint });
}
