import { type JsonObject, tryParseJson } from "@org/mcp-shared/json";
import { sliceText } from "@org/mcp-shared/text/format";
import type { Direction, Entry } from "../log/entry.ts";
import { fieldsOf, isReply, isRequest, textOf } from "../wire/message.ts";
import { summarizeCall, summarizeReply } from "./summary.ts";

const SUMMARY_LENGTH = 300;
/** Enough of a cut message to pair it, where the sender put these members first. */
const LEADING_MEMBERS = /^\{(?:\s*"(?:jsonrpc|id|method)"\s*:\s*(?:"[^"\\]*"|\d+)\s*,)+/;

/** One message, placed in its conversation. */
export interface Row {
  /** Counts from 1. */
  number: number;
  time: string;
  connection: string;
  direction: Direction;
  kind: "request" | "notification" | "result" | "error" | "malformed" | "cut";
  /** As JSON, since 1 and "1" are different ids. */
  id?: string;
  /** For a reply, its request's. */
  method: string;
  summary: string;
  bytes: number;
  /** The number of a request's reply, or of a reply's request. */
  partner?: number;
  durationMs?: number;
  isCancelled?: boolean;
}

/** Matches each reply to its request. It holds on only to the requests that are still open. */
export class Conversation {
  /** By who asked, with which id. A faulty client may use one id twice. */
  readonly #open = new Map<string, Row[]>();
  #count = 0;

  /** The entry's messages, which are several if it is a batch. */
  add(entry: Entry): Array<{ row: Row; message: unknown }> {
    const { message } = entry;
    const isBatch = Array.isArray(message) && message.length > 0;
    return (isBatch ? message : [message]).map((member) => ({
      row: this.#place(entry, member, isBatch ? byteLength(textOf(member)) : entry.bytes),
      message: member,
    }));
  }

  get unanswered(): Row[] {
    return [...this.#open.values()].flat().sort((a, b) => a.number - b.number);
  }

  #place({ time, connection, direction, flaw }: Entry, value: unknown, bytes: number): Row {
    const message = flaw === "cut" ? outlineOf(textOf(value)) : fieldsOf(value);
    const kind = kindOf(message) ?? (flaw === "cut" ? "cut" : "malformed");
    const row: Row = {
      number: ++this.#count,
      time,
      connection,
      direction,
      kind,
      id: JSON.stringify(message.id),
      method: textOf(message.method),
      summary: shorten(flaw === "cut" ? "(too large to log whole)" : summarize(kind, value)),
      bytes,
    };
    const isFromClient = direction === "client-to-server";
    if (kind === "request") {
      const key = keyOf(connection, isFromClient, message.id);
      const waiting = this.#open.get(key) ?? [];
      waiting.push(row);
      this.#open.set(key, waiting);
    } else if (kind === "result" || kind === "error") {
      this.#answer(keyOf(connection, !isFromClient, message.id), row);
    } else if (message.method === "notifications/cancelled") {
      const key = keyOf(connection, isFromClient, fieldsOf(message.params).requestId);
      const request = this.#open.get(key)?.[0];
      if (request) request.isCancelled = true;
    }
    return row;
  }

  #answer(key: string, reply: Row): void {
    const waiting = this.#open.get(key);
    const request = waiting?.shift();
    if (waiting?.length === 0) this.#open.delete(key);
    if (!request) return;
    const durationMs = Date.parse(reply.time) - Date.parse(request.time);
    Object.assign(request, { partner: reply.number, durationMs });
    Object.assign(reply, { partner: request.number, durationMs, method: request.method });
  }
}

function keyOf(connection: string, isClientAsking: boolean, id: unknown): string {
  return JSON.stringify([connection, isClientAsking, id]);
}

function kindOf(message: JsonObject): Row["kind"] | undefined {
  if (isRequest(message)) return "request";
  if (typeof message.method === "string") return "notification";
  if (!isReply(message)) return undefined;
  return "error" in message || fieldsOf(message.result).isError === true ? "error" : "result";
}

function summarize(kind: Row["kind"], message: unknown): string {
  if (kind === "request" || kind === "notification") return summarizeCall(fieldsOf(message));
  return kind === "malformed" ? textOf(message) : summarizeReply(fieldsOf(message));
}

function outlineOf(start: string): JsonObject {
  const members = LEADING_MEMBERS.exec(start)?.[0];
  const outline = fieldsOf(members && tryParseJson(`${members}"result":{}}`));
  return "id" in outline ? outline : {};
}

function shorten(text: string): string {
  return text.length > SUMMARY_LENGTH ? `${sliceText(text, SUMMARY_LENGTH)}…` : text;
}

function byteLength(text: string): number {
  return new TextEncoder().encode(text).length;
}
