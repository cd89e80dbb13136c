import { execFile, spawn } from "node:child_process";
import { cpSync, existsSync, mkdirSync, readFileSync, writeFileSync } from "node:fs";
import { createRequire } from "node:module";
import { delimiter, dirname, join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { promisify } from "node:util";
import { freePort } from "@org/mcp-shared/testing/programs";
import { ROOT } from "../../scripts/src/workspace/index.ts";

/** The last release that runs on Node 20. It brings 326 packages, so it is fetched only here. */
const VERDACCIO = "verdaccio@6.8.0";

/** This shell's environment, without what npm and pnpm added for this repository's scripts. */
export const userEnv = {
  ...Object.fromEntries(
    Object.entries(process.env).filter(
      ([name]) =>
        !/^(npm_(package|lifecycle|command|execpath|config_(local_prefix|user_agent|package|call|yes))|pnpm_|NODE_PATH|VITEST)/i.test(
          name,
        ),
    ),
  ),
  PATH: process.env.PATH.split(delimiter)
    .filter((folder) => !folder.includes("node_modules"))
    .join(delimiter),
};

export async function run(command, args, options) {
  const { stdout } = await promisify(execFile)(command, args, {
    env: userEnv,
    maxBuffer: 2 ** 26,
    ...options,
  });
  return stdout;
}

/**
 * Offers the workspace's better-sqlite3 binary to its own install script as a prebuilt one. The
 * script still runs, as it does for a user, but it has no need to compile.
 */
export async function prebuiltSqlite(folder) {
  const source = dirname(createRequire(import.meta.url).resolve("better-sqlite3/package.json"));
  const versions = JSON.parse(await run("npm", ["view", "better-sqlite3@12", "version", "--json"]));
  mkdirSync(folder);
  const platform = `node-v${process.versions.modules}-${process.platform}-${process.arch}`;
  const archive = join(folder, "binary.tar.gz");
  await run("tar", ["-czf", archive, "-C", source, "build/Release/better_sqlite3.node"]);
  // npm takes the newest 12.x, which need not be the one in the lockfile.
  for (const version of versions) {
    cpSync(archive, join(folder, `better-sqlite3-v${version}-${platform}.tar.gz`));
  }
  return {
    npm_config_better_sqlite3_local_prebuilds: folder,
    // If the install script still tries to compile, it fails at once.
    CC: "false",
    CXX: "false",
  };
}

/** Commits the working tree to a new repository, so that uncommitted work is tested too. */
export async function snapshotRepository(folder) {
  const listed = await run(
    "git",
    ["ls-files", "-z", "--cached", "--others", "--exclude-standard"],
    { cwd: ROOT },
  );
  for (const file of listed.split("\0").filter((name) => name && existsSync(join(ROOT, name)))) {
    cpSync(join(ROOT, file), join(folder, file));
  }
  const identity = [
    "-c",
    "user.name=test",
    "-c",
    "user.email=test@example.invalid",
    "-c",
    "commit.gpgsign=false",
  ];
  for (const args of [["init"], ["add", "."], [...identity, "commit", "-m", "Snapshot"]]) {
    await run("git", args, { cwd: folder });
  }
}

/** Starts a private registry on loopback that never asks another registry. */
export async function startVerdaccio(folder) {
  mkdirSync(folder);
  await run("npm", ["install", "--prefix", folder, "--ignore-scripts", VERDACCIO]);
  const config = join(folder, "config.yaml");
  const packages = { "**": { access: "$all", publish: "$all" } };
  const auth = { htpasswd: { file: "./htpasswd" } };
  writeFileSync(
    config,
    JSON.stringify({ storage: "./storage", auth, uplinks: {}, packages, web: { enable: false } }),
  );

  const host = `127.0.0.1:${await freePort()}`;
  const home = join(folder, "node_modules", "verdaccio");
  const { bin } = JSON.parse(readFileSync(join(home, "package.json"), "utf8"));
  const child = spawn(
    process.execPath,
    [join(home, bin.verdaccio ?? bin), "--config", config, "--listen", host],
    { stdio: ["ignore", "ignore", "inherit"] },
  );
  for (let attempt = 0; attempt < 300 && child.exitCode === null; attempt += 1) {
    const reply = await fetch(`http://${host}/-/ping`).catch(() => sleep(200));
    if (reply?.ok) return { host, stop: () => child.kill() };
  }
  child.kill();
  throw new Error("Verdaccio did not start.");
}
