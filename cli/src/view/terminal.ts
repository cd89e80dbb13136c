import { once } from "node:events";
import { formatBytes } from "@org/mcp-shared/text/format";
import { count } from "../count.ts";
import type { Entry } from "../log/entry.ts";
import { colors, print } from "../terminal/output.ts";
import { safeLine, safeText } from "../terminal/safe-text.ts";
import { Conversation, type Row } from "./conversation.ts";
import { arrowOf, clockOf, durationOf, isFault, LEGEND, silenceOf, titleOf } from "./labels.ts";
import { PURPOSES } from "./summary.ts";

const TITLE_WIDTH = 30;
const INDENT = " ".repeat(15);

/** Prints the messages as they come, and at the end the requests that got no reply. */
export async function printLog(entries: AsyncIterable<Entry>, isFull: boolean): Promise<void> {
  const conversation = new Conversation();
  const unexplained = new Map(PURPOSES);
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
      if (isFault(row)) totals.errors += 1;
      print(lineOf(row));
      const purpose = unexplained.get(row.method);
      if (unexplained.delete(row.method)) print(INDENT + colors.dim(purpose));
      if (isFull) print(safeText(JSON.stringify(message, null, 2)).replace(/^/gm, INDENT));
    }
    await keepPace();
  }
  const { unanswered } = conversation;
  const errors = count(totals.errors, "error");
  print(`\n${count(totals.messages, "message")}, ${errors}, ${unanswered.length} unanswered`);
  for (const row of unanswered) print(lineOf(row, colors.yellow(`${silenceOf(row)}: `)));
}

/** One JSON line for each message. A reply's `partner` is the `number` of its request. */
export async function printLogAsJson(entries: AsyncIterable<Entry>): Promise<void> {
  const conversation = new Conversation();
  for await (const entry of entries) {
    for (const { row, message } of conversation.add(entry)) {
      const id: unknown = row.id && JSON.parse(row.id);
      print(safeText(JSON.stringify({ ...row, id, message })));
    }
    await keepPace();
  }
}

function lineOf(row: Row, label = row.kind === "error" ? colors.red("error: ") : ""): string {
  const tint = isFault(row) ? colors.red : arrowOf(row) === "→" ? colors.cyan : colors.green;
  const title = `${arrowOf(row)} ${safeLine(titleOf(row), 2 * TITLE_WIDTH).padEnd(TITLE_WIDTH)}`;
  const figures = `${formatBytes(row.bytes).padStart(10)} ${durationOf(row).padStart(7)}`;
  const room = Math.max((process.stdout.columns || 200) - title.length - 42, 30);
  const summary = label + safeLine(row.summary, room);
  return `${colors.dim(clockOf(row.time))} ${tint(title)} ${colors.dim(figures)}  ${summary}`.trimEnd();
}

/** A pager reads slowly, and the rest of the log must not pile up in memory meanwhile. */
async function keepPace(): Promise<void> {
  if (process.stdout.writableNeedDrain) await once(process.stdout, "drain");
}
