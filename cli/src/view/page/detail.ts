import { formatBytes, sliceText } from "@org/mcp-shared/text/format";
import { element } from "@org/mcp-shared/view/element";
import { safeLine, safeText } from "../../terminal/text.ts";
import type { Item } from "../messages/conversation.ts";
import { formatDuration, formatTitle, isUnanswered, noReplyLabel } from "../messages/labels.ts";
import { METHOD_DESCRIPTIONS } from "../messages/summary.ts";

/** A browser needs seconds to lay out a longer text, so the rest is shown only after a click. */
const PREVIEW_LENGTH = 200_000;

/** Shows a message in full, with a button that goes to its request or reply. */
export function renderDetail(
  { row, message }: Item,
  partner: Item | undefined,
  onSelect: (item: Item) => void,
): HTMLElement[] {
  const facts = [
    `${row.kind}, ${row.direction.replaceAll("-", " ")}`,
    formatBytes(row.bytes),
    isUnanswered(row) ? noReplyLabel(row) : formatDuration(row),
    row.connection && `connection ${row.connection}`,
  ];
  const label = row.kind === "request" ? "Go to the reply" : "Go to the request";
  return [
    element("h2", {}, safeLine(formatTitle(row))),
    element("p", {}, METHOD_DESCRIPTIONS.get(row.method) ?? ""),
    element("p", {}, safeLine(facts.filter(Boolean).join(" · "))),
    ...(partner ? [element("button", { onclick: () => onSelect(partner) }, label)] : []),
    renderBody(safeText(typeof message === "string" ? message : JSON.stringify(message, null, 2))),
  ];
}

function renderBody(text: string): HTMLElement {
  const body = element("pre", {}, sliceText(text, PREVIEW_LENGTH));
  if (text.length > PREVIEW_LENGTH) {
    body.append(element("button", { onclick: () => body.replaceChildren(text) }, "Show the rest"));
  }
  return body;
}
