import { once } from "node:events";
import { formatBytes } from "@org/mcp-shared/text/format";
import type { Entry } from "../log/entry.ts";
import { colors, print } from "../terminal/output.ts";
import { pluralize, safeLine, safeText } from "../terminal/text.ts";
import { Conversation, type Row } from "./messages/conversation.ts";
import {
  directionArrow,
  formatDuration,
  formatTime,
  formatTitle,
  isFailure,
  LEGEND,
  noReplyLabel,
} from "./messages/labels.ts";
import { METHOD_DESCRIPTIONS } from "./messages/summary.ts";

const TITLE_WIDTH = 30;
const INDENT = " ".repeat(15);

/** Prints the messages as they arrive, and at the end lists the requests that got no reply. */
export async function printLog(entries: AsyncIterable<Entry>, isFull: boolean): Promise<void> {
  const conversation = new Conversation();
  const unexplained = new Map(METHOD_DESCRIPTIONS);
  const totals = { messages: 0, errors: 0 };
  let connection: string | undefined;
  for await (const entry of entries) {
    if (connection === undefined) print(colors.dim(LEGEND));
    if (entry.connection !== connection) {
      const day = new Date(entry.time).toDateString();
      print(`\n${colors.bold(safeLine(`Connection ${entry.connection} on ${day}`))}`);
    }
    connection = entry.connection;
    for (const { row, message } of conversation.add(entry)) {
      totals.messages += 1;
      if (isFailure(row)) totals.errors += 1;
      print(formatRow(row));
      const description = unexplained.get(row.method);
      if (unexplained.delete(row.method)) print(INDENT + colors.dim(description));
      if (isFull) print(safeText(JSON.stringify(message, null, 2)).replace(/^/gm, INDENT));
    }
    await waitForDrain();
  }
  const { unanswered } = conversation;
  const errors = pluralize(totals.errors, "error");
  print(`\n${pluralize(totals.messages, "message")}, ${errors}, ${unanswered.length} unanswered`);
  for (const row of unanswered) print(formatRow(row, colors.yellow(`${noReplyLabel(row)}: `)));
}

/** One JSON line for each message. A reply's `partner` is the `number` of its request. */
export async function printLogAsJson(entries: AsyncIterable<Entry>): Promise<void> {
  const conversation = new Conversation();
  for await (const entry of entries) {
    for (const { row, message } of conversation.add(entry)) {
      const id: unknown = row.id && JSON.parse(row.id);
      print(safeText(JSON.stringify({ ...row, id, message })));
    }
    await waitForDrain();
  }
}

function formatRow(row: Row, label = row.kind === "error" ? colors.red("error: ") : ""): string {
  const color = isFailure(row)
    ? colors.red
    : directionArrow(row) === "→"
      ? colors.cyan
      : colors.green;
  const title = `${directionArrow(row)} ${safeLine(formatTitle(row), 2 * TITLE_WIDTH).padEnd(TITLE_WIDTH)}`;
  const figures = `${formatBytes(row.bytes).padStart(10)} ${formatDuration(row).padStart(7)}`;
  const summaryWidth = Math.max((process.stdout.columns || 200) - title.length - 42, 30);
  const summary = label + safeLine(row.summary, summaryWidth);
  return `${colors.dim(formatTime(row.time))} ${color(title)} ${colors.dim(figures)}  ${summary}`.trimEnd();
}

/**
 * Waits for a slow reader such as a pager, so that the rest of the log does not fill the memory.
 */
async function waitForDrain(): Promise<void> {
  if (process.stdout.writableNeedDrain) await once(process.stdout, "drain");
}
