import type { Command } from "@commander-js/extra-typings";
import { renderContents, toBytes } from "../client/content.ts";
import { withServer } from "../client/with-server.ts";
import { print, printJson } from "../terminal/output.ts";
import { clientCommand } from "./options.ts";

export function define(command: Command, serverCommand: string[]): void {
  clientCommand(command, "URI")
    .argument("<URI>", "the resource's address")
    .option("--raw", "write the exact bytes, to redirect them to a file")
    .action(async (uri, options) => {
      const result = await withServer(options, serverCommand, (client, request) =>
        client.readResource({ uri }, request),
      );
      if (options.json) return printJson(result);
      for (const contents of result.contents) {
        if (options.raw && !process.stdout.isTTY) process.stdout.write(toBytes(contents));
        else print(renderContents(contents));
      }
    });
}
