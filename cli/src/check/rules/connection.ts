import { isLoopback } from "@org/mcp-shared/hostname";
import { MODERN_VERSION } from "../../target/protocol.ts";
import { safeLine } from "../../terminal/safe-text.ts";
import { error, type Finding, warning } from "../finding.ts";
import { EXIT_SECONDS, type Survey } from "../survey.ts";

export function* protocolEras({ visits }: Survey): Generator<Finding> {
  const eras = visits.map(({ era }) => era);
  if (!eras.includes("modern")) {
    yield warning("server/discover", `The server lacks ${MODERN_VERSION}. Upgrade its SDK.`);
  }
  if (!eras.includes("legacy")) {
    yield warning("initialize", "Many hosts open with this, and cannot connect. Serve both eras.");
  }
}

export function* stdoutNoise({ visits }: Survey): Generator<Finding> {
  const [line] = visits.flatMap(({ noise }) => noise);
  if (line !== undefined) {
    yield error(safeLine(line, 80), "This is no JSON-RPC message. Write logs to stderr.");
  }
}

export function* openEndpoint({ openUrl }: Survey): Generator<Finding> {
  if (!openUrl) return;
  const { hostname, origin } = openUrl;
  yield isLoopback(hostname)
    ? warning(origin, "Any program on this machine can use the server. Require a token.")
    : error(origin, "Anyone who can reach the server can use it. Require a token.");
}

export function* exitOnClose({ visits }: Survey): Generator<Finding> {
  if (visits.some(({ outlivesStdin }) => outlivesStdin)) {
    yield error(
      "stdin",
      `The server still ran ${EXIT_SECONDS} s after its stdin closed, so hosts will leave orphans. Exit when it ends.`,
    );
  }
}
