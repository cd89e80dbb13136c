import { element } from "@org/mcp-shared/view/element";
import { pluralize } from "../../terminal/text.ts";
import type { Item } from "../messages/conversation.ts";
import { formatTime, isFailure } from "../messages/labels.ts";

const BUCKETS = 120;

/** Draws a histogram of messages over time. A click on a bar goes to its first error or message. */
export function renderTimeline(items: Item[], onSelect: (item: Item) => void): HTMLElement[] {
  if (items.length === 0) return [];
  const times = items.map(({ row }) => Date.parse(row.time));
  const start = times.reduce((a, b) => Math.min(a, b));
  const end = times.reduce((a, b) => Math.max(a, b));
  const buckets = Array.from({ length: BUCKETS }, (): Item[] => []);
  items.forEach((item, index) => {
    const fraction = ((times[index] ?? start) - start) / (end - start + 1);
    buckets[Math.floor(fraction * BUCKETS)]?.push(item);
  });

  const busiest = Math.max(...buckets.map(({ length }) => length));
  const bars = buckets.map((bucket) => {
    const failure = bucket.find(({ row }) => isFailure(row));
    const target = failure ?? bucket[0];
    if (!target) return element("span", {});
    const bar = element("button", {
      className: failure ? "fault" : "",
      title: `${formatTime(target.row.time)}: ${pluralize(bucket.length, "message")}`,
      tabIndex: -1,
      onclick: () => onSelect(target),
    });
    bar.style.height = `${15 + (85 * bucket.length) / busiest}%`;
    return bar;
  });
  const ends = [start, end].map((time) =>
    element("time", {}, `${new Date(time).toDateString()} ${formatTime(time)}`),
  );
  return [element("div", {}, ...bars), element("p", {}, ...ends)];
}
