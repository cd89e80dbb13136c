import { textOf } from "../wire/message.ts";
import type { Finding, Rule } from "./finding.ts";
import { invalidArguments, toolResult, unknownTool } from "./rules/calls.ts";
import {
  annotations,
  descriptions,
  estimateTokens,
  tokenCost,
  toolNames,
  unsafeTools,
} from "./rules/catalog.ts";
import { exitOnClose, openEndpoint, protocolEras, stdoutNoise } from "./rules/connection.ts";
import { hiddenInstructions } from "./rules/hidden-instructions.ts";
import { replySchema } from "./rules/replies.ts";
import { hostCompatibility, invalidSchema } from "./rules/schemas.ts";
import type { Survey } from "./survey.ts";

export const RULES: Record<string, Rule> = {
  "protocol-eras": protocolEras,
  "reply-schema": replySchema,
  "stdout-noise": stdoutNoise,
  "invalid-schema": invalidSchema,
  "host-compatibility": hostCompatibility,
  "tool-names": toolNames,
  descriptions,
  annotations,
  "unsafe-tools": unsafeTools,
  "hidden-instructions": hiddenInstructions,
  "unknown-tool": unknownTool,
  "invalid-arguments": invalidArguments,
  "tool-result": toolResult,
  "open-endpoint": openEndpoint,
  "token-cost": tokenCost,
  "exit-on-close": exitOnClose,
};

export interface Report {
  ok: boolean;
  server: { name: string; version: string };
  protocolVersions: string[];
  tools: number;
  estimatedTokens: number;
  /** The read-only tools that were called. */
  called: string[];
  findings: Array<Finding & { rule: string }>;
}

export function judge(survey: Survey, rules: Record<string, Rule>, isStrict: boolean): Report {
  const found = Object.entries(rules).flatMap(([rule, apply]) =>
    [...apply(survey)].map((finding) => ({ rule, ...finding })),
  );
  // Most faults show in both eras.
  const findings = [...new Map(found.map((one) => [JSON.stringify(one), one])).values()];
  const [{ server, tools }] = survey.visits;
  const trials = survey.visits.flatMap(({ trials }) => trials);
  const called = trials.filter(({ purpose }) => purpose !== "unknown").map(({ name }) => name);
  return {
    ok: !findings.some(({ severity }) => isStrict || severity === "error"),
    server: { name: textOf(server.name), version: textOf(server.version) },
    protocolVersions: survey.visits.map(({ version }) => version),
    tools: tools.length,
    estimatedTokens: estimateTokens(tools),
    called: [...new Set(called)],
    findings,
  };
}
