import type { IncomingMessage } from "node:http";
import { createParser } from "eventsource-parser";
import { MAX_MESSAGE_BYTES, TOO_LARGE_MESSAGE } from "../protocol/message.ts";

export function isEventStream({ headers }: IncomingMessage): boolean {
  return headers["content-type"]?.startsWith("text/event-stream") === true;
}

/** Yields the messages in a body: each event of an event stream, or else the whole body. */
export async function* splitMessages(
  chunks: AsyncIterable<string>,
  isStream: boolean,
): AsyncGenerator<string> {
  const events: string[] = [];
  const parser = createParser({ onEvent: ({ data }) => void events.push(data) });
  let body = "";
  let bufferedLength = 0;
  for await (const text of chunks) {
    bufferedLength += text.length;
    if (bufferedLength > MAX_MESSAGE_BYTES) throw new Error(TOO_LARGE_MESSAGE);
    if (isStream) parser.feed(text);
    else body += text;
    if (events.length > 0) bufferedLength = 0;
    // An event with no data is not a message. It only marks a position for resuming the stream.
    yield* events.splice(0).filter((data) => data !== "");
  }
  if (body.trim() !== "") yield body;
}
