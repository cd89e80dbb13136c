import { element } from "@org/mcp-shared/view/element";
import { asText } from "../../protocol/message.ts";
import type { Item, Row } from "../messages/conversation.ts";
import { formatTitle, isFailure, isUnanswered } from "../messages/labels.ts";

const SLOW_MS = 1000;

const KINDS: Array<[label: string, predicate: (row: Row) => boolean]> = [
  ["All messages", (): boolean => true],
  ["Errors", isFailure],
  ["Unanswered", isUnanswered],
  ["Slower than 1 s", ({ durationMs = 0 }): boolean => durationMs > SLOW_MS],
  ["Requests", ({ kind }): boolean => kind === "request"],
  ["Notifications", ({ kind }): boolean => kind === "notification"],
];

export interface Filter {
  controls: HTMLElement[];
  /** Returns a predicate for the current values of the controls. */
  predicate(): (item: Item) => boolean;
  clear(): void;
}

export function createFilter(onChange: () => void): Filter {
  const words = element("input", {
    type: "search",
    ariaLabel: "Filter",
    placeholder: "Filter by any words in a message",
    oninput: onChange,
  });
  const options = KINDS.map(([label]) => element("option", {}, label));
  const kind = element("select", { ariaLabel: "Kind", onchange: onChange }, ...options);

  const texts = new Map<Item, string>();
  const searchable = (item: Item): string => {
    const { row, message } = item;
    const text =
      texts.get(item) ?? `${formatTitle(row)} ${row.connection} ${asText(message)}`.toLowerCase();
    texts.set(item, text);
    return text;
  };

  return {
    controls: [words, kind],
    predicate(): (item: Item) => boolean {
      const wanted = words.value.toLowerCase().split(/\s+/).filter(Boolean);
      const isOfKind = KINDS[kind.selectedIndex]?.[1];
      return (item) =>
        isOfKind?.(item.row) !== false && wanted.every((word) => searchable(item).includes(word));
    },
    clear(): void {
      words.value = "";
      kind.selectedIndex = 0;
      onChange();
    },
  };
}
