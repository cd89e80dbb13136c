// The page of `view --html`. It runs in the browser, on the log that is embedded beside it.
import { element } from "@org/mcp-shared/view/element";
import { count } from "../../count.ts";
import { Conversation } from "../conversation.ts";
import { isFault, LEGEND } from "../labels.ts";
import { detailOf } from "./detail.ts";
import { createFilter } from "./filter.ts";
import type { Item } from "./item.ts";
import { MessageList } from "./list.ts";
import { timelineOf } from "./timeline.ts";
import "./viewer.css";

const data = document.getElementById("log")?.textContent ?? '""';
const [name = "", ...entries] = data.split("\n").map((line) => JSON.parse(line));
const conversation = new Conversation();
const items: Item[] = entries.flatMap((entry) => conversation.add(entry));

const timeline = element("nav", { ariaLabel: "Timeline" });
const detail = element("aside", { ariaLabel: "Message" }, element("p", {}, "Select a message."));
const shown = element("output", {});
const list = new MessageList((item) => {
  const partner = items[(item.row.partner ?? 0) - 1];
  detail.replaceChildren(...detailOf(item, partner, reveal));
  detail.scrollTop = 0;
});
const filter = createFilter(refresh);

function refresh(): void {
  const matching = items.filter(filter.test());
  shown.value =
    matching.length === items.length ? "" : `${matching.length.toLocaleString("en")} shown`;
  timeline.replaceChildren(...timelineOf(matching, reveal));
  list.show(matching);
}

/** Goes to a message, even one that the filter hides. */
function reveal(item: Item): void {
  if (!filter.test()(item)) filter.clear();
  list.select(item);
}

const totals = [
  count(items.length, "message"),
  count(items.filter(({ row }) => isFault(row)).length, "error"),
  `${conversation.unanswered.length} unanswered`,
  LEGEND,
];
document.title = name;
document.body.append(
  element("header", {}, element("h1", {}, name), element("p", {}, totals.join(" · "))),
  timeline,
  element("search", {}, ...filter.controls, shown),
  element("main", {}, list.element, detail),
);
refresh();
