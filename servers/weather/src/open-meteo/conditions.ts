/** Open-Meteo's WMO weather codes, by the words for them. */
const CODES = {
  clear: [0, 1],
  "partly cloudy": [2],
  overcast: [3],
  fog: [45, 48],
  drizzle: [51, 53, 55],
  rain: [61, 63, 65, 80, 81, 82],
  "freezing rain": [56, 57, 66, 67],
  snow: [71, 73, 75, 77, 85, 86],
  thunderstorm: [95, 96, 99],
};

export function describeConditions(code = -1): string {
  return Object.entries(CODES).find(([, codes]) => codes.includes(code))?.[0] ?? "unknown";
}
