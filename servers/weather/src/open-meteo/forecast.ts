import type { Requester } from "@org/mcp-shared/http";
import * as z from "zod";
import { describeConditions } from "./conditions.ts";
import { findPlace, place } from "./places.ts";

const [text, reading] = [z.string(), z.number().optional()];
export const report = z.object({
  place,
  units: z.object({ temperature: text, wind: text }),
  current: z.object({ time: text, conditions: text, temperature: reading, wind: reading }),
  daily: z.array(z.object({ date: text, conditions: text, low: reading, high: reading })),
  source: text,
});

const value = z.preprocess((sent) => sent ?? undefined, reading);
const series = z.array(value);
const NOW = { weather_code: value, temperature_2m: value, wind_speed_10m: value };
const BY_DAY = { weather_code: series, temperature_2m_min: series, temperature_2m_max: series };
const reply = z.object({
  current: z.object({ time: text, ...NOW }),
  daily: z.object({ time: z.array(text), ...BY_DAY }),
});

export async function forecast(
  api: Requester,
  { city, imperial, days }: { city: string; imperial: boolean; days: number },
  signal: AbortSignal,
): Promise<z.output<typeof report>> {
  const place = await findPlace(api, city, signal);
  const query = {
    latitude: place.latitude,
    longitude: place.longitude,
    timezone: "auto",
    current: Object.keys(NOW).join(),
    daily: Object.keys(BY_DAY).join(),
    forecast_days: days,
    ...(imperial && { temperature_unit: "fahrenheit", wind_speed_unit: "mph" }),
  };
  const url = "https://api.open-meteo.com/v1/forecast";
  const { current, daily } = await api.json(url, reply, { query, signal });
  const { time, weather_code, temperature_2m: temperature, wind_speed_10m: wind } = current;
  return {
    place,
    units: imperial ? { temperature: "°F", wind: "mph" } : { temperature: "°C", wind: "km/h" },
    current: { time, conditions: describeConditions(weather_code), temperature, wind },
    daily: daily.time.map((date, day) => ({
      date,
      conditions: describeConditions(daily.weather_code[day]),
      low: daily.temperature_2m_min[day],
      high: daily.temperature_2m_max[day],
    })),
    source: "Open-Meteo.com (CC BY 4.0)",
  };
}
