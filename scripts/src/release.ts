// Publishes every public package: npm run release [-- --dry-run, or another option of npm publish]
import { spawnSync } from "node:child_process";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { ROOT, serverNames } from "./workspace.ts";

/** Written apart from the rest of a name, so that renaming the scope leaves it as it is. */
const PLACEHOLDER = "@org";

const options = process.argv.slice(2);
const folders = [...serverNames().map((name) => join(ROOT, "servers", name)), join(ROOT, "cli")];
const npm = (args: string[], cwd: string, stdio: "inherit" | "ignore"): boolean =>
  spawnSync("npm", [...args, ...options], { cwd, stdio, shell: process.platform === "win32" })
    .status === 0;

for (const folder of folders) {
  const { name, version } = JSON.parse(readFileSync(join(folder, "package.json"), "utf8"));
  if (name.startsWith(`${PLACEHOLDER}/`) && !options.includes("--dry-run")) {
    console.error(`${PLACEHOLDER} is a placeholder. First run: npm run rename-scope -- @yours`);
    process.exit(2);
  }
  // So a release that failed half way can simply be run again.
  if (npm(["view", `${name}@${version}`, "version"], folder, "ignore")) {
    console.log(`${name} ${version} is already published.`);
  } else if (!npm(["publish", "--access", "public"], folder, "inherit")) {
    process.exit(1);
  }
}
