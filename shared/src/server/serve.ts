import type * as z from "zod";
import { ToolError } from "../util/errors.ts";
import { Secrets } from "../util/secrets.ts";
import type { ServerDefinition } from "./define/server.ts";
import { formatHelp } from "./options/help.ts";
import { parseOptions, UsageError } from "./options/parse.ts";
import { type Runtime, startRuntime } from "./runtime/runtime.ts";
import { serveOverStdio } from "./transports/stdio/serve.ts";

/**
 * Runs a server as this process. It reads the command line, and then serves over stdio or HTTP
 * until it is told to stop.
 *
 * @example
 * await serve(server);
 */
export async function serve<Services, Shape extends z.ZodRawShape>(
  definition: ServerDefinition<Services, Shape>,
): Promise<void> {
  const argv = process.argv.slice(2);
  if (argv.includes("--help") || argv.includes("-h")) return console.log(formatHelp(definition));
  if (argv.includes("--version")) return console.log(definition.version);

  const secrets = new Secrets();
  try {
    const options = parseOptions(definition, { argv, env: process.env }, secrets);
    const start = (): Promise<Runtime<Services>> => startRuntime(definition, options, secrets);
    if (options.http === undefined) serveOverStdio(await start());
    else {
      await (await import("./transports/http/serve.ts")).serveOverHttp(
        options.http,
        options,
        start,
      );
    }
  } catch (error) {
    const command = `mcp-${definition.name}`;
    console.error(secrets.redact(`${command}: ${explainFailure(error, command)}`));
    process.exit(error instanceof UsageError ? 2 : 1);
  }
}

function explainFailure(error: unknown, command: string): string {
  if (error instanceof UsageError) {
    return `${error.message}\nRun ${command} --help for the options.`;
  }
  if (error instanceof ToolError) return `${error.message}\n${error.hint}`;
  return (error instanceof Error && error.stack) || String(error);
}
