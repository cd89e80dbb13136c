import * as z from "zod";
import { factsOf, type OptionFacts } from "../../util/option.ts";
import { commonOptions } from "./common.ts";

/** An option with the names that follow from its key: `csvDir` is `--csv-dir` and `MCP_STOCK_CSV_DIR`. */
export interface NamedOption {
  key: string;
  facts: OptionFacts;
  schema: z.core.$ZodType;
  /** Without its dashes. Positionals and variables have none. */
  flag: string | undefined;
  variable: string;
}

export interface Command {
  name: string;
  description: string;
  options: z.ZodRawShape;
}

export function variableOf(server: string, flag: string): string {
  return `MCP_${server}_${flag}`.replaceAll("-", "_").toUpperCase();
}

export function nameOptions(server: string, shape: z.ZodRawShape): NamedOption[] {
  return Object.entries(shape).map(([key, schema]) => {
    const facts = factsOf(key, schema);
    if ("variable" in facts) {
      return { key, facts, schema, flag: undefined, variable: facts.variable };
    }
    const dashed = key.replace(/[A-Z]/g, (letter) => `-${letter.toLowerCase()}`);
    const variable = variableOf(server, dashed);
    return {
      key,
      facts,
      schema,
      flag: facts.kind === "positionals" ? undefined : dashed,
      variable,
    };
  });
}

/** How the option is written on a command line, or nothing for a variable. */
export function syntaxOf({ flag, facts }: NamedOption): string {
  if (facts.kind === "positionals") return `${facts.placeholder}...`;
  if ("placeholder" in facts) return `--${flag} ${facts.placeholder}`;
  return flag ? `--${flag}` : "";
}

export function explain({ facts, schema }: NamedOption): string {
  const { data: fallback } = z.safeParse(schema, undefined);
  const shown = facts.kind !== "flag" && String(fallback ?? "") !== "";
  return [facts.help, facts.kind === "list" && "Repeatable.", shown && `Default: ${fallback}.`]
    .filter(Boolean)
    .join(" ");
}

export function usageOf({ name, options }: Command): string {
  const positionals = nameOptions(name, options).find(({ facts }) => facts.kind === "positionals");
  return `mcp-${name} [OPTIONS]${positionals ? ` [${syntaxOf(positionals)}]` : ""}`;
}

export function helpText(command: Command): string {
  const entries = nameOptions(command.name, { ...command.options, ...commonOptions }).map(
    (named) => {
      const syntax = syntaxOf(named);
      return `  ${syntax ? `${syntax}  (${named.variable})` : named.variable}\n      ${explain(named)}`;
    },
  );
  return [
    `Usage: ${usageOf(command)}\n`,
    command.description,
    "This is an MCP server: a host starts it and talks to it over stdin and stdout, or reaches it with --http.\n",
    "Options, each with its environment variable:",
    ...entries,
    "  --help, --version",
  ].join("\n");
}
