import { type JsonObject, tryParseJson } from "@org/mcp-shared/json";
import { sliceText } from "@org/mcp-shared/text/format";
import type { Direction, Entry } from "../../log/entry.ts";
import { asObject, asText, isReply, isRequest } from "../../protocol/message.ts";
import { summarizeCall, summarizeReply } from "./summary.ts";

const SUMMARY_LENGTH = 300;
/** Finds the id and method in a truncated message, if the sender put these members first. */
const LEADING_MEMBERS = /^\{(?:\s*"(?:jsonrpc|id|method)"\s*:\s*(?:"[^"\\]*"|\d+)\s*,)+/;

/** One message and its place in the conversation. `view --json` prints these fields. */
export interface Row {
  /** The position of the message in the log, counted from 1. */
  number: number;
  time: string;
  connection: string;
  direction: Direction;
  kind: "request" | "notification" | "result" | "error" | "malformed" | "cut";
  /** The id as JSON text, because 1 and "1" are different ids. */
  id?: string;
  /** A reply has the method of its request. */
  method: string;
  summary: string;
  bytes: number;
  /** The number of a request's reply, or of a reply's request. */
  partner?: number;
  durationMs?: number;
  isCancelled?: boolean;
}

export interface Item {
  row: Row;
  message: unknown;
}

/**
 * Matches each reply to its request. Only the requests that have no reply yet are kept in memory.
 */
export class Conversation {
  /**
   * The open requests by sender and id. A faulty client may use one id twice, so each is a list.
   */
  readonly #open = new Map<string, Row[]>();
  #count = 0;

  /** Adds a log entry and returns its messages. A batch has several messages. */
  add(entry: Entry): Item[] {
    const { message } = entry;
    const isBatch = Array.isArray(message) && message.length > 0;
    return (isBatch ? message : [message]).map((member) => ({
      row: this.#toRow(entry, member, isBatch ? byteLength(asText(member)) : entry.bytes),
      message: member,
    }));
  }

  get unanswered(): Row[] {
    return [...this.#open.values()].flat().sort((a, b) => a.number - b.number);
  }

  #toRow({ time, connection, direction, flaw }: Entry, value: unknown, bytes: number): Row {
    const message = flaw === "cut" ? parseLeadingMembers(asText(value)) : asObject(value);
    const kind = classify(message) ?? (flaw === "cut" ? "cut" : "malformed");
    const row: Row = {
      number: ++this.#count,
      time,
      connection,
      direction,
      kind,
      id: JSON.stringify(message.id),
      method: asText(message.method),
      summary: shorten(flaw === "cut" ? "(too large to log whole)" : summarize(kind, value)),
      bytes,
    };
    const isFromClient = direction === "client-to-server";
    if (kind === "request") {
      const key = requestKey(connection, isFromClient, message.id);
      const waiting = this.#open.get(key) ?? [];
      waiting.push(row);
      this.#open.set(key, waiting);
    } else if (kind === "result" || kind === "error") {
      this.#pairReply(requestKey(connection, !isFromClient, message.id), row);
    } else if (message.method === "notifications/cancelled") {
      const key = requestKey(connection, isFromClient, asObject(message.params).requestId);
      const request = this.#open.get(key)?.[0];
      if (request) request.isCancelled = true;
    }
    return row;
  }

  #pairReply(key: string, reply: Row): void {
    const waiting = this.#open.get(key);
    const request = waiting?.shift();
    if (waiting?.length === 0) this.#open.delete(key);
    if (!request) return;
    const durationMs = Date.parse(reply.time) - Date.parse(request.time);
    Object.assign(request, { partner: reply.number, durationMs });
    Object.assign(reply, { partner: request.number, durationMs, method: request.method });
  }
}

function requestKey(connection: string, isClientAsking: boolean, id: unknown): string {
  return JSON.stringify([connection, isClientAsking, id]);
}

function classify(message: JsonObject): Row["kind"] | undefined {
  if (isRequest(message)) return "request";
  if (typeof message.method === "string") return "notification";
  if (!isReply(message)) return undefined;
  return "error" in message || asObject(message.result).isError === true ? "error" : "result";
}

function summarize(kind: Row["kind"], message: unknown): string {
  if (kind === "request" || kind === "notification") return summarizeCall(asObject(message));
  return kind === "malformed" ? asText(message) : summarizeReply(asObject(message));
}

function parseLeadingMembers(start: string): JsonObject {
  const members = LEADING_MEMBERS.exec(start)?.[0];
  const leading = asObject(members && tryParseJson(`${members}"result":{}}`));
  return "id" in leading ? leading : {};
}

function shorten(text: string): string {
  return text.length > SUMMARY_LENGTH ? `${sliceText(text, SUMMARY_LENGTH)}…` : text;
}

function byteLength(text: string): number {
  return new TextEncoder().encode(text).length;
}
