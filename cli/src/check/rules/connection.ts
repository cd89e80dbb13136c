// Rules on how the server opens, guards and closes its connection.
import { isLoopback } from "@org/mcp-shared/hostname";
import { MODERN_VERSION } from "../../protocol/message.ts";
import { safeLine } from "../../terminal/text.ts";
import { EXIT_SECONDS, type Inspection } from "../inspect/inspect.ts";
import { error, type Finding, warning } from "./finding.ts";

export function* protocolEras({ sessions }: Inspection): Generator<Finding> {
  const eras = sessions.map(({ era }) => era);
  if (!eras.includes("modern")) {
    yield warning("server/discover", `The server lacks ${MODERN_VERSION}. Upgrade its SDK.`);
  }
  if (!eras.includes("legacy")) {
    yield warning("initialize", "Many hosts open with this, and cannot connect. Serve both eras.");
  }
}

export function* stdoutNoise({ sessions }: Inspection): Generator<Finding> {
  const [line] = sessions.flatMap(({ noise }) => noise);
  if (line !== undefined) {
    yield error(safeLine(line, 80), "This is no JSON-RPC message. Write logs to stderr.");
  }
}

export function* openEndpoint({ openUrl }: Inspection): Generator<Finding> {
  if (!openUrl) return;
  const { hostname, origin } = openUrl;
  yield isLoopback(hostname)
    ? warning(origin, "Any program on this machine can use the server. Require a token.")
    : error(origin, "Anyone who can reach the server can use it. Require a token.");
}

export function* exitOnClose({ sessions }: Inspection): Generator<Finding> {
  if (sessions.some(({ survivesStdinClose }) => survivesStdinClose)) {
    yield error(
      "stdin",
      `The server still ran ${EXIT_SECONDS} s after its stdin closed, so hosts will leave orphans. Exit when it ends.`,
    );
  }
}
