import {
  INTERNAL_ERROR,
  isJSONRPCRequest,
  StreamableHTTPClientTransport,
} from "@modelcontextprotocol/client";
import { MAX_MESSAGE_BYTES, TOO_LARGE } from "./protocol.ts";
import type { UrlTarget } from "./target.ts";

type Sending = Parameters<StreamableHTTPClientTransport["send"]>;

const BROKE_OFF = {
  code: INTERNAL_ERROR,
  message: `The reply broke off: the server has gone, or ${TOO_LARGE}.`,
  data: { hint: "Check the server's log, or ask for less at a time." },
};

/** The SDK's transport would read a reply of any size, and go on waiting for one that broke off. */
export class HttpTransport extends StreamableHTTPClientTransport {
  constructor({ url, headers }: UrlTarget) {
    super(url, { requestInit: { headers }, fetch: fetchBounded });
  }

  override send(...[message, options]: Sending): Promise<void> {
    const onRequestStreamEnd = (): void => {
      options?.onRequestStreamEnd?.();
      // A client that has had its reply ignores this.
      if (isJSONRPCRequest(message)) {
        this.onmessage?.({ jsonrpc: "2.0", id: message.id, error: BROKE_OFF });
      }
    };
    return super.send(message, { ...options, onRequestStreamEnd });
  }
}

async function fetchBounded(url: string | URL, request?: RequestInit): Promise<Response> {
  const response = await fetch(url, request);
  if (!response.body) return response;
  let size = 0;
  const counter = new TransformStream<Uint8Array>({
    transform(piece, stream): void {
      size += piece.length;
      if (size > MAX_MESSAGE_BYTES) throw new Error(`From the server, ${TOO_LARGE}.`);
      stream.enqueue(piece);
    },
  });
  return new Response(response.body.pipeThrough(counter), response);
}
