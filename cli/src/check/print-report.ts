import { count } from "../count.ts";
import { colors, print } from "../terminal/output.ts";
import { safeLine } from "../terminal/safe-text.ts";
import type { Report } from "./report.ts";

const PLACES_SHOWN = 20;

export function printReport(report: Report): void {
  const { ok, server, protocolVersions, tools, estimatedTokens, called, findings } = report;
  print(safeLine(`${server.name} ${server.version}, protocol ${protocolVersions.join(" and ")}`));
  const cost = `about ${count(estimatedTokens, "token")}`;
  print(`${count(tools, "tool")}, ${cost}; called ${count(called.length, "read-only tool")}`);

  // One fault often repeats in every tool, so it is said once, with its places.
  const places = new Map<string, string[]>();
  for (const { severity, rule, message, where } of findings) {
    const tint = severity === "error" ? colors.red : colors.yellow;
    const heading = `${tint(severity)} ${colors.bold(rule)}: ${safeLine(message, 1000)}`;
    const alike = places.get(heading) ?? [];
    alike.push(safeLine(where, 200));
    places.set(heading, alike);
  }
  for (const [heading, all] of places) {
    const more = all.length > PLACES_SHOWN ? ` and ${all.length - PLACES_SHOWN} more` : "";
    print(`\n${heading}\n  ${colors.dim(all.slice(0, PLACES_SHOWN).join(", ") + more)}`);
  }

  const errors = findings.filter(({ severity }) => severity === "error").length;
  const verdict = ok ? colors.green("Passed") : colors.red("Failed");
  print(`\n${verdict}: ${count(errors, "error")}, ${count(findings.length - errors, "warning")}.`);
}
