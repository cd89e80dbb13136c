import { text } from "node:stream/consumers";
import { messageOf, systemCodeOf } from "@org/mcp-shared/errors";
import { isObject, tryParseJson } from "@org/mcp-shared/json";
import { Secrets } from "@org/mcp-shared/secrets";
import * as z from "zod";
import { Failure, UsageError } from "../../failure.ts";
import { safeLine } from "../../terminal/safe-text.ts";
import { messagesIn } from "../../wire/http-body.ts";
import type { Model, Reply } from "../transcript.ts";
import { anthropic } from "./anthropic.ts";
import { openai } from "./openai.ts";
import { DONE, type ModelSettings, type Wire } from "./wire.ts";

export const WIRES = { openai, anthropic };

const MAX_REPLY_MEBIBYTES = 64;

export interface Endpoint extends ModelSettings {
  api?: keyof typeof WIRES | undefined;
  baseUrl?: string | undefined;
}

export function modelAt({ api, baseUrl, ...settings }: Endpoint, env: NodeJS.ProcessEnv): Model {
  const wire = WIRES[api ?? (settings.model.startsWith("claude") ? "anthropic" : "openai")];
  const url = urlOf(wire, baseUrl);
  const key = env[wire.keyVariable]?.trim() || undefined;
  if (!key && !baseUrl) {
    throw new UsageError(
      `${wire.keyVariable} is not set.`,
      "Set it, or name a local model's endpoint, such as --base-url http://localhost:11434/v1.",
    );
  }
  const secrets = new Secrets();
  secrets.add(key ?? "");

  return async (conversation, onText): Promise<Reply> => {
    let status = 0;
    try {
      const response = await fetch(url, {
        method: "POST",
        headers: { "content-type": "application/json", ...wire.headers(key) },
        body: JSON.stringify(wire.body(conversation, settings)),
        // A redirect would take the key and the conversation to another address.
        redirect: "manual",
      });
      status = response.status;
      if (response.ok) return await wire.read(eventsOf(response), onText);
      const body = await text(piecesOf(response));
      throw new Error(`HTTP ${status} ${complaintIn(tryParseJson(body)) ?? body}`);
    } catch (error) {
      // fetch says only "fetch failed", and keeps the reason in the cause.
      const cause = (error instanceof Error && error.cause) || error;
      const reason =
        cause instanceof z.ZodError
          ? "its reply is not in this API's format"
          : messageOf(cause) || systemCodeOf(cause);
      const message = secrets.redact(`The model at ${url.origin}${url.pathname} failed: ${reason}`);
      throw new Failure(safeLine(message, 600), hintFor(status, wire));
    }
  };
}

function urlOf(wire: Wire, base = wire.baseUrl): URL {
  const url = URL.parse(base);
  if (!url || !/^https?:$/.test(url.protocol) || url.username || url.password) {
    throw new UsageError(
      "--base-url must be an HTTP address with no password.",
      `Write it as http://localhost:11434/v1, and put a key in ${wire.keyVariable}.`,
    );
  }
  url.pathname = wire.path(url.pathname.replace(/\/+$/, ""));
  return url;
}

function hintFor(status: number, { keyVariable }: Wire): string {
  if (status === 0) return "Check --base-url, and that the model's server is running.";
  if (status === 401 || status === 403) return `Set ${keyVariable} to a key that it accepts.`;
  if (status === 429 || status >= 500) return "Wait, then try again.";
  return "Try again, or check --model, --base-url and --api.";
}

async function* eventsOf(response: Response): AsyncGenerator<unknown> {
  const isStream = !response.headers.get("content-type")?.includes("application/json");
  for await (const data of messagesIn(piecesOf(response), isStream)) yield parseEvent(data);
}

/** An error can arrive in the middle of a stream that began well. */
function parseEvent(data: string): unknown {
  const event = data === DONE ? DONE : tryParseJson(data);
  const complaint = complaintIn(event);
  if (complaint) throw new Error(complaint);
  return event;
}

function complaintIn(body: unknown): string | undefined {
  if (!isObject(body) || !body.error) return undefined;
  return String(isObject(body.error) ? (body.error.message ?? body.error.type) : body.error);
}

async function* piecesOf({ body }: Response): AsyncGenerator<string> {
  let length = 0;
  for await (const piece of body?.pipeThrough(new TextDecoderStream()) ?? []) {
    length += piece.length;
    if (length > MAX_REPLY_MEBIBYTES * 2 ** 20) {
      throw new Error(`its reply is over ${MAX_REPLY_MEBIBYTES} MiB`);
    }
    yield piece;
  }
  // Not every server ends its last event with an empty line.
  yield "\n\n";
}
