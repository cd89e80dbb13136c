import { readFile } from "node:fs/promises";
import { basename, relative, resolve } from "node:path";
import type { Command } from "@commander-js/extra-typings";
import { UsageError } from "../failure.ts";
import { addCommand, monorepoAround, writeProject } from "../fork/destination.ts";
import { forkServer } from "../fork/fork.ts";
import { manifestAt } from "../fork/manifest.ts";
import { objectionTo } from "../fork/rename.ts";
import { forkStandalone } from "../fork/standalone.ts";
import { ARCHIVE_NAME, readCheckout, serversIn, unpack } from "../fork/templates.ts";
import { print } from "../terminal/output.ts";

export function define(command: Command): void {
  command
    .argument("<DIR>", "servers/NAME in the monorepo, or any other folder for a standalone project")
    .option("--from <SERVER>", "the server to copy: db, fs, stock, weather or web", "weather")
    .option("--name <NAME>", "the new server's name (default: the folder's, less mcp-)")
    .action(async (typed, { from, name: chosen }) => {
      const folder = resolve(typed);
      const root = monorepoAround(folder);
      const name = chosen ?? basename(folder).replace(/^mcp-/, "");
      checkName(name, root && basename(folder));

      const repository = root
        ? await readCheckout(root)
        : unpack(await readFile(new URL(ARCHIVE_NAME, import.meta.url)));
      const servers = serversIn(repository);
      if (!servers.includes(from)) {
        throw new UsageError(
          `There is no server "${from}".`,
          `Fork one of: ${servers.join(", ")}.`,
        );
      }

      await writeProject(folder, (root ? forkServer : forkStandalone)(repository, { from, name }));
      if (root) await addCommand(root, name);

      const here = relative(".", root ?? folder);
      const steps = root
        ? [
            `npx -y ${manifestAt(repository).packageManager} install --no-frozen-lockfile`,
            "npm run format",
            "npm run docs",
            `npm test -- servers/${name} test/catalog -u`,
          ]
        : ["npm install", "npm test", "mcp-cli list -- node dist/main.js"];
      if (here) steps.unshift(`cd ${/^[\w./\\:-]+$/.test(here) ? here : `"${here}"`}`);
      print(
        `Forked ${from} as ${name}, ${root ? "in the monorepo" : "a standalone project"}. Next:\n`,
      );
      for (const step of steps) print(`  ${step}`);
    });
}

/** The monorepo finds a server by its folder, so there the two have one name. */
function checkName(name: string, folderInMonorepo: string | undefined): void {
  const objection = objectionTo(name);
  if (objection) {
    throw new UsageError(
      `A server cannot be called "${name}": ${objection}.`,
      folderInMonorepo ? "Choose another folder." : "Choose another folder, or give --name.",
    );
  }
  if (folderInMonorepo && folderInMonorepo !== name) {
    throw new UsageError(
      "In the monorepo, a server and its folder have the same name.",
      `Use the folder servers/${name}.`,
    );
  }
}
