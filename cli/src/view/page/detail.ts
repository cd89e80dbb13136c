import { formatBytes, sliceText } from "@org/mcp-shared/text/format";
import { element } from "@org/mcp-shared/view/element";
import { safeLine, safeText } from "../../terminal/safe-text.ts";
import { durationOf, isUnanswered, silenceOf, titleOf } from "../labels.ts";
import { PURPOSES } from "../summary.ts";
import type { Item } from "./item.ts";

/** Laying out more than this takes a browser seconds, so the rest waits for a click. */
const FIRST_LENGTH = 200_000;

/** A message in full, with the way to its request or reply. */
export function detailOf(
  { row, message }: Item,
  partner: Item | undefined,
  go: (item: Item) => void,
): HTMLElement[] {
  const facts = [
    `${row.kind}, ${row.direction.replaceAll("-", " ")}`,
    formatBytes(row.bytes),
    isUnanswered(row) ? silenceOf(row) : durationOf(row),
    row.connection && `connection ${row.connection}`,
  ];
  const label = row.kind === "request" ? "Go to the reply" : "Go to the request";
  return [
    element("h2", {}, safeLine(titleOf(row))),
    element("p", {}, PURPOSES.get(row.method) ?? ""),
    element("p", {}, safeLine(facts.filter(Boolean).join(" · "))),
    ...(partner ? [element("button", { onclick: () => go(partner) }, label)] : []),
    bodyOf(safeText(typeof message === "string" ? message : JSON.stringify(message, null, 2))),
  ];
}

function bodyOf(text: string): HTMLElement {
  const body = element("pre", {}, sliceText(text, FIRST_LENGTH));
  if (text.length > FIRST_LENGTH) {
    body.append(element("button", { onclick: () => body.replaceChildren(text) }, "Show the rest"));
  }
  return body;
}
