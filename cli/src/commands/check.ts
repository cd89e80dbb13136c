import type { Command } from "@commander-js/extra-typings";
import { findBreakingChanges } from "../check/baseline/breaking-changes.ts";
import { loadContract, saveContract, toContract } from "../check/baseline/contract.ts";
import { inspectServer } from "../check/inspect/inspect.ts";
import { buildReport, printReport, type Report, RULES } from "../check/report.ts";
import type { Rule } from "../check/rules/finding.ts";
import { parseTarget } from "../connection/target.ts";
import { CliError, EXIT } from "../terminal/errors.ts";
import { printJson } from "../terminal/output.ts";
import { jsonOption, TARGET_USAGE, timeoutOption, urlOption } from "./options.ts";

export function define(command: Command, serverCommand: string[]): void {
  command
    .description("Check a server's contract. Only tools that are marked read-only are called.")
    .usage(`[options] ${TARGET_USAGE}`)
    .addOption(urlOption)
    .addOption(jsonOption)
    .addOption(timeoutOption)
    .option("--strict", "fail on warnings too")
    .option("--baseline <FILE>", "fail on changes that break the contract in this file")
    .option("--save <FILE>", "write the contract to this file, unless it breaks --baseline")
    .action(async ({ url, json, timeout, strict, baseline, save }) => {
      const target = parseTarget(url, serverCommand);
      const released = baseline === undefined ? undefined : await loadContract(baseline);
      const inspection = await inspectServer(target, timeout * 1000);
      const contract = toContract(inspection);
      const breaks = released ? [...findBreakingChanges(released, contract)] : [];
      const baselineRule: Rule = () => breaks;
      const report = buildReport(inspection, { ...RULES, baseline: baselineRule }, strict === true);

      if (!report.ok) process.exitCode = EXIT.failure;
      if (json) printJson(report);
      else printReport(report);
      if (save === undefined) return;
      const reason = reasonNotToSave(report);
      if (reason) throw new CliError(`${save} was not written: ${reason}.`, "Mend that first.");
      await saveContract(save, contract);
    });
}

function reasonNotToSave({ findings }: Report): string | undefined {
  if (findings.some(({ rule }) => rule === "baseline")) return "the baseline is broken";
  const list = findings.find(
    ({ rule, where }) => rule === "reply-schema" && where.endsWith("/list"),
  );
  return list && `${list.where} could not be read in full`;
}
