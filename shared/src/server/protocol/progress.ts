import type { ServerContext } from "@modelcontextprotocol/server";
import type { CallContext } from "../define/context.ts";

const MIN_INTERVAL_MS = 100;

/** Sends progress that only rises, at most ten times a second, and never once the call is over. */
export function progressReporter(
  request: ServerContext,
  isOver: () => boolean,
): CallContext["progress"] {
  const progressToken = request.mcpReq._meta?.progressToken;
  let sentProgress = Number.NEGATIVE_INFINITY;
  let sentAt = Number.NEGATIVE_INFINITY;
  return (progress, total, message) => {
    if (progressToken === undefined || isOver() || !(progress > sentProgress)) return;
    if (performance.now() - sentAt < MIN_INTERVAL_MS && progress !== total) return;
    [sentProgress, sentAt] = [progress, performance.now()];
    request.mcpReq
      .notify({
        method: "notifications/progress",
        params: { progressToken, progress, total, message },
      })
      // A client that has gone needs no progress, and the call's own end deals with the rest.
      .catch(() => undefined);
  };
}
