import { readFile } from "node:fs/promises";
import { basename, relative, resolve } from "node:path";
import type { Command } from "@commander-js/extra-typings";
import { addCommand, findMonorepoRoot, writeProject } from "../fork/destination.ts";
import { findNameProblem, forkServer } from "../fork/fork.ts";
import { readManifest } from "../fork/manifest.ts";
import { forkStandalone } from "../fork/standalone.ts";
import { ARCHIVE_NAME, listServers, readCheckout, unpack } from "../fork/templates.ts";
import { UsageError } from "../terminal/errors.ts";
import { print } from "../terminal/output.ts";

export function define(command: Command): void {
  command
    .argument("<DIR>", "servers/NAME in the monorepo, or any other folder for a standalone project")
    .option("--from <SERVER>", "the server to copy: db, fs, stock, weather or web", "weather")
    .option("--name <NAME>", "the new server's name (default: the folder's, less mcp-)")
    .action(async (directory, { from, name: givenName }) => {
      const folder = resolve(directory);
      const root = findMonorepoRoot(folder);
      const name = givenName ?? basename(folder).replace(/^mcp-/, "");
      checkName(name, root && basename(folder));

      const repository = root
        ? await readCheckout(root)
        : unpack(await readFile(new URL(ARCHIVE_NAME, import.meta.url)));
      const servers = listServers(repository);
      if (!servers.includes(from)) {
        throw new UsageError(
          `There is no server "${from}".`,
          `Fork one of: ${servers.join(", ")}.`,
        );
      }

      const fork = root ? forkServer : forkStandalone;
      await writeProject(folder, fork(repository, { from, name }));
      if (root) await addCommand(root, name);

      const relativeFolder = relative(".", root ?? folder);
      const steps = root
        ? [
            `npx -y ${readManifest(repository).packageManager} install --no-frozen-lockfile`,
            "npm run format",
            "npm run docs",
            `npm test -- servers/${name} test/catalog -u`,
          ]
        : ["npm install", "npm test", "mcp-cli list -- node dist/main.js"];
      if (relativeFolder) {
        const needsQuotes = !/^[\w./\\:-]+$/.test(relativeFolder);
        steps.unshift(needsQuotes ? `cd "${relativeFolder}"` : `cd ${relativeFolder}`);
      }
      print(
        `Forked ${from} as ${name}, ${root ? "in the monorepo" : "a standalone project"}. Next:\n`,
      );
      for (const step of steps) print(`  ${step}`);
    });
}

/** The monorepo finds a server by its folder, so there the server must have the folder's name. */
function checkName(name: string, folderInMonorepo: string | undefined): void {
  const problem = findNameProblem(name);
  if (problem) {
    throw new UsageError(
      `A server cannot be called "${name}": ${problem}.`,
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
