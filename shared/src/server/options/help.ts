import * as z from "zod";
import { getOptionMetadata, type OptionMetadata } from "../../util/option.ts";
import { commonOptions } from "./common.ts";

/**
 * An option with the names that come from its key: `csvDir` gives `--csv-dir` and
 * `MCP_STOCK_CSV_DIR`.
 */
export interface NamedOption {
  key: string;
  metadata: OptionMetadata;
  /** @deprecated Use `metadata`. */
  facts: OptionMetadata;
  schema: z.core.$ZodType;
  /** The flag without its leading dashes. Positional arguments and variables have no flag. */
  flag: string | undefined;
  variable: string;
}

export interface Command {
  name: string;
  description: string;
  options: z.ZodRawShape;
}

export function envVariableName(server: string, flag: string): string {
  return `MCP_${server}_${flag}`.replaceAll("-", "_").toUpperCase();
}

/**
 * Lists a server's options with their flags and environment variables.
 *
 * @example
 * listOptions("fs", { readOnly: option.flag("Change nothing.") })[0]?.flag; // "read-only"
 */
export function listOptions(server: string, shape: z.ZodRawShape): NamedOption[] {
  return Object.entries(shape).map(([key, schema]) => {
    const metadata = getOptionMetadata(key, schema);
    const common = { key, schema, metadata, facts: metadata };
    if ("variable" in metadata) return { ...common, flag: undefined, variable: metadata.variable };
    const dashed = key.replace(/[A-Z]/g, (letter) => `-${letter.toLowerCase()}`);
    const flag = metadata.kind === "positionals" ? undefined : dashed;
    return { ...common, flag, variable: envVariableName(server, dashed) };
  });
}

/**
 * Shows how an option is written on the command line. The text is empty for an option that is only
 * a variable.
 *
 * @example
 * listOptions("fs", commonOptions).map(formatSyntax); // ["--tools a,b", "--max-output CHARS", …]
 */
export function formatSyntax({ flag, metadata }: NamedOption): string {
  if (metadata.kind === "positionals") return `${metadata.placeholder}...`;
  if ("placeholder" in metadata) return `--${flag} ${metadata.placeholder}`;
  return flag ? `--${flag}` : "";
}

/**
 * Returns an option's help text, followed by its default.
 *
 * @example
 * listOptions("fs", commonOptions).map(describeOption); // ["Offer only these tools.", …]
 */
export function describeOption({ metadata, schema }: NamedOption): string {
  const { data: fallback } = z.safeParse(schema, undefined);
  const shown = metadata.kind !== "flag" && String(fallback ?? "") !== "";
  return [
    metadata.help,
    metadata.kind === "list" && "Repeatable.",
    shown && `Default: ${fallback}.`,
  ]
    .filter(Boolean)
    .join(" ");
}

/**
 * Returns the usage line of a server.
 *
 * @example
 * formatUsage(server); // "mcp-fs [OPTIONS] [DIR[:ro]...]"
 */
export function formatUsage({ name, options }: Command): string {
  const positionals = listOptions(name, options).find(
    ({ metadata }) => metadata.kind === "positionals",
  );
  return `mcp-${name} [OPTIONS]${positionals ? ` [${formatSyntax(positionals)}]` : ""}`;
}

export function formatHelp(command: Command): string {
  const entries = listOptions(command.name, { ...command.options, ...commonOptions }).map(
    (named) => {
      const syntax = formatSyntax(named);
      return `  ${syntax ? `${syntax}  (${named.variable})` : named.variable}\n      ${describeOption(named)}`;
    },
  );
  return [
    `Usage: ${formatUsage(command)}\n`,
    command.description,
    "This is an MCP server: a host starts it and talks to it over stdin and stdout, or reaches it with --http.\n",
    "Options, each with its environment variable:",
    ...entries,
    "  --help, --version",
  ].join("\n");
}
