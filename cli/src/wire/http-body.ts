import type { IncomingMessage } from "node:http";
import { formatBytes } from "@org/mcp-shared/text/format";
import { createParser } from "eventsource-parser";
import { MAX_MESSAGE_BYTES } from "../target/protocol.ts";

/** The messages in a response: each event of a stream, or else the whole body. */
export async function* messagesOf(response: IncomingMessage): AsyncGenerator<string> {
  const isStream = response.headers["content-type"]?.startsWith("text/event-stream");
  const events: string[] = [];
  const parser = createParser({ onEvent: ({ data }) => void events.push(data) });
  let body = "";
  let held = 0;
  for await (const text of response.setEncoding("utf8")) {
    held += text.length;
    if (held > MAX_MESSAGE_BYTES)
      throw new Error(`a message is larger than ${formatBytes(MAX_MESSAGE_BYTES)}`);
    if (isStream) parser.feed(text);
    else body += text;
    if (events.length > 0) held = 0;
    // An event with no data only marks a place to resume from.
    yield* events.splice(0).filter((data) => data !== "");
  }
  if (body.trim() !== "") yield body;
}
