/** Gives the time on an exchange's clock, as in `2024-10-02T09:30:00-04:00`. */
export type Clock = (epochSeconds: number) => string;

/** A formatter is slow to make, and there are only so many zones. */
const clocks = new Map<string, Clock>();

/** The clock of an IANA time zone, if there is such a zone. */
export function clockOf(timeZone: string): Clock | undefined {
  try {
    const clock = clocks.get(timeZone) ?? createClock(timeZone);
    clocks.set(timeZone, clock);
    return clock;
  } catch {
    return undefined;
  }
}

function createClock(timeZone: string): Clock {
  const format = new Intl.DateTimeFormat("en-US", { timeZone, timeZoneName: "longOffset" });
  return (epochSeconds) => {
    const [, sign = "+", hours = "00", minutes = "00"] =
      /GMT([+-])(\d\d):(\d\d)/.exec(format.format(epochSeconds * 1000)) ?? [];
    const offset = (sign === "-" ? -60 : 60) * (Number(hours) * 60 + Number(minutes));
    const local = new Date((epochSeconds + offset) * 1000).toISOString().slice(0, 19);
    return `${local}${sign}${hours}:${minutes}`;
  };
}
