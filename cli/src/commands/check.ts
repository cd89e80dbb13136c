import type { Command } from "@commander-js/extra-typings";
import { breakingChanges } from "../check/baseline/changes.ts";
import { contractOf, loadContract, saveContract } from "../check/baseline/contract.ts";
import type { Rule } from "../check/finding.ts";
import { printReport } from "../check/print-report.ts";
import { judge, type Report, RULES } from "../check/report.ts";
import { survey } from "../check/survey.ts";
import { EXIT, Failure } from "../failure.ts";
import { jsonOption, timeoutOption, urlOption } from "../target/options.ts";
import { TARGET_USAGE, targetOf } from "../target/target.ts";
import { printJson } from "../terminal/output.ts";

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
      const target = targetOf(url, serverCommand);
      const released = baseline === undefined ? undefined : await loadContract(baseline);
      const observed = await survey(target, timeout * 1000);
      const contract = contractOf(observed);
      const breaks = released ? [...breakingChanges(released, contract)] : [];
      const baselineRule: Rule = () => breaks;
      const report = judge(observed, { ...RULES, baseline: baselineRule }, strict === true);

      if (!report.ok) process.exitCode = EXIT.failure;
      if (json) printJson(report);
      else printReport(report);
      if (save === undefined) return;
      const obstacle = obstacleToSaving(report);
      if (obstacle) throw new Failure(`${save} was not written: ${obstacle}.`, "Mend that first.");
      await saveContract(save, contract);
    });
}

function obstacleToSaving({ findings }: Report): string | undefined {
  if (findings.some(({ rule }) => rule === "baseline")) return "the baseline is broken";
  const list = findings.find(
    ({ rule, where }) => rule === "reply-schema" && where.endsWith("/list"),
  );
  return list && `${list.where} could not be read in full`;
}
