import type { IncomingMessage } from "node:http";
import { createParser } from "eventsource-parser";
import { MAX_MESSAGE_BYTES, TOO_LARGE } from "../target/protocol.ts";

export function isEventStream({ headers }: IncomingMessage): boolean {
  return headers["content-type"]?.startsWith("text/event-stream") === true;
}

/** The messages in a body: each event of a stream, or else the whole of it. */
export async function* messagesIn(
  pieces: AsyncIterable<string>,
  isStream: boolean,
): AsyncGenerator<string> {
  const events: string[] = [];
  const parser = createParser({ onEvent: ({ data }) => void events.push(data) });
  let body = "";
  let held = 0;
  for await (const text of pieces) {
    held += text.length;
    if (held > MAX_MESSAGE_BYTES) throw new Error(TOO_LARGE);
    if (isStream) parser.feed(text);
    else body += text;
    if (events.length > 0) held = 0;
    // An event with no data only marks a place to resume from.
    yield* events.splice(0).filter((data) => data !== "");
  }
  if (body.trim() !== "") yield body;
}
