import { element } from "@org/mcp-shared/view/element";
import { count } from "../../count.ts";
import { clockOf, isFault } from "../labels.ts";
import type { Item } from "./item.ts";

const SLICES = 120;

/** A bar for each slice of time, as tall as it is busy. It leads to its first error or message. */
export function timelineOf(items: Item[], go: (item: Item) => void): HTMLElement[] {
  if (items.length === 0) return [];
  const times = items.map(({ row }) => Date.parse(row.time));
  const start = times.reduce((a, b) => Math.min(a, b));
  const end = times.reduce((a, b) => Math.max(a, b));
  const slices = Array.from({ length: SLICES }, (): Item[] => []);
  items.forEach((item, index) => {
    const share = ((times[index] ?? start) - start) / (end - start + 1);
    slices[Math.floor(share * SLICES)]?.push(item);
  });

  const busiest = Math.max(...slices.map(({ length }) => length));
  const bars = slices.map((slice) => {
    const fault = slice.find(({ row }) => isFault(row));
    const goal = fault ?? slice[0];
    if (!goal) return element("span", {});
    const bar = element("button", {
      className: fault ? "fault" : "",
      title: `${clockOf(goal.row.time)}: ${count(slice.length, "message")}`,
      tabIndex: -1,
      onclick: () => go(goal),
    });
    bar.style.height = `${15 + (85 * slice.length) / busiest}%`;
    return bar;
  });
  const ends = [start, end].map((time) =>
    element("time", {}, `${new Date(time).toDateString()} ${clockOf(time)}`),
  );
  return [element("div", {}, ...bars), element("p", {}, ...ends)];
}
