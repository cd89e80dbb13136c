import { isUtf8 } from "node:buffer";
import type { IncomingMessage } from "node:http";
import { ProtocolErrorCode } from "@modelcontextprotocol/server";
import { isObject, type JsonObject, tryParseJson } from "../../../util/json.ts";
import { formatBytes } from "../../../util/text/format.ts";
import { Refusal } from "./http-error.ts";

const MAX_BODY_BYTES = 16 * 1024 ** 2;
const MAX_DEPTH = 64;

/** The one JSON-RPC message in a request. `reserve` hears of each piece before it is kept, and may throw. */
export async function readMessage(
  request: IncomingMessage,
  reserve: (bytes: number) => void,
): Promise<JsonObject> {
  if (Number(request.headers["content-length"]) > MAX_BODY_BYTES) throw tooLong();
  const bytes = await new Promise<Buffer>((resolve, reject) => {
    const pieces: Buffer[] = [];
    let length = 0;
    const keep = (piece: Buffer): void => {
      try {
        length += piece.length;
        if (length > MAX_BODY_BYTES) throw tooLong();
        reserve(piece.length);
        pieces.push(piece);
      } catch (refusal) {
        // The rest flows by unread, so that the client gets to hear the refusal.
        request.off("data", keep);
        pieces.length = 0;
        reject(refusal);
      }
    };
    request
      .on("data", keep)
      .on("error", reject)
      .on("end", () => resolve(Buffer.concat(pieces)));
  });

  if (depthOf(bytes) > MAX_DEPTH) {
    throw new Refusal(413, "too_large", `The JSON is nested more than ${MAX_DEPTH} deep.`, {
      hint: "Send flatter arguments.",
    });
  }
  const value = isUtf8(bytes) ? tryParseJson(bytes.toString()) : undefined;
  if (isObject(value)) return value;
  const { ParseError, InvalidRequest } = ProtocolErrorCode;
  throw new Refusal(400, "invalid_arguments", "The body must be one JSON-RPC message in UTF-8.", {
    hint: "Send each message in a request of its own; batches are not supported.",
    rpcCode: value === undefined ? ParseError : InvalidRequest,
  });
}

const [QUOTE, BACKSLASH, OPEN_LIST, OPEN_OBJECT, CLOSE_LIST, CLOSE_OBJECT] = Buffer.from('"\\[{]}');

/** Counted before parsing, since millions of brackets cost seconds and gigabytes to parse. */
export function depthOf(json: Buffer): number {
  let [depth, deepest, isInString] = [0, 0, false];
  for (let index = 0; index < json.length; index += 1) {
    const byte = json[index];
    if (byte === QUOTE) isInString = !isInString;
    else if (isInString) index += Number(byte === BACKSLASH);
    else if (byte === OPEN_LIST || byte === OPEN_OBJECT) deepest = Math.max(deepest, ++depth);
    else if (byte === CLOSE_LIST || byte === CLOSE_OBJECT) depth -= 1;
  }
  return deepest;
}

function tooLong(): Refusal {
  return new Refusal(
    413,
    "too_large",
    `A request may have ${formatBytes(MAX_BODY_BYTES)} at most.`,
    { hint: "Send less at a time." },
  );
}
