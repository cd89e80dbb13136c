import { asText } from "../protocol/message.ts";
import { colors, print } from "../terminal/output.ts";
import { pluralize, safeLine } from "../terminal/text.ts";
import type { Inspection } from "./inspect/inspect.ts";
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
import type { Finding, Rule } from "./rules/finding.ts";
import { hiddenInstructions } from "./rules/hidden-instructions.ts";
import { replySchema } from "./rules/replies.ts";
import { hostCompatibility, invalidSchema } from "./rules/schemas.ts";

/** Every rule of `check`, by the name that a report shows. */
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

const MAX_PLACES_SHOWN = 20;

export function buildReport(
  inspection: Inspection,
  rules: Record<string, Rule>,
  isStrict: boolean,
): Report {
  const found = Object.entries(rules).flatMap(([rule, apply]) =>
    [...apply(inspection)].map((finding) => ({ rule, ...finding })),
  );
  // Duplicates are removed, because most problems are found in both eras.
  const findings = [
    ...new Map(found.map((finding) => [JSON.stringify(finding), finding])).values(),
  ];
  const [{ server, tools }] = inspection.sessions;
  const testCalls = inspection.sessions.flatMap(({ testCalls }) => testCalls);
  const called = testCalls.filter(({ purpose }) => purpose !== "unknown").map(({ name }) => name);
  return {
    ok: !findings.some(({ severity }) => isStrict || severity === "error"),
    server: { name: asText(server.name), version: asText(server.version) },
    protocolVersions: inspection.sessions.map(({ version }) => version),
    tools: tools.length,
    estimatedTokens: estimateTokens(tools),
    called: [...new Set(called)],
    findings,
  };
}

export function printReport(report: Report): void {
  const { ok, server, protocolVersions, tools, estimatedTokens, called, findings } = report;
  print(safeLine(`${server.name} ${server.version}, protocol ${protocolVersions.join(" and ")}`));
  const cost = `about ${pluralize(estimatedTokens, "token")}`;
  print(
    `${pluralize(tools, "tool")}, ${cost}; called ${pluralize(called.length, "read-only tool")}`,
  );

  // The same finding often occurs in every tool, so it is printed once, with a list of its places.
  const places = new Map<string, string[]>();
  for (const { severity, rule, message, where } of findings) {
    const color = severity === "error" ? colors.red : colors.yellow;
    const heading = `${color(severity)} ${colors.bold(rule)}: ${safeLine(message, 1000)}`;
    const sameFinding = places.get(heading) ?? [];
    sameFinding.push(safeLine(where, 200));
    places.set(heading, sameFinding);
  }
  for (const [heading, all] of places) {
    const more = all.length > MAX_PLACES_SHOWN ? ` and ${all.length - MAX_PLACES_SHOWN} more` : "";
    print(`\n${heading}\n  ${colors.dim(all.slice(0, MAX_PLACES_SHOWN).join(", ") + more)}`);
  }

  const errors = findings.filter(({ severity }) => severity === "error").length;
  const verdict = ok ? colors.green("Passed") : colors.red("Failed");
  print(
    `\n${verdict}: ${pluralize(errors, "error")}, ${pluralize(findings.length - errors, "warning")}.`,
  );
}
