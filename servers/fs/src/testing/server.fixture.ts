import { execFileSync } from "node:child_process";
import { chmodSync, cpSync, readdirSync, readFileSync, readlinkSync, realpathSync } from "node:fs";
import { dirname, join } from "node:path";
import { executableOf, Host, launch, tempFolder } from "@org/mcp-shared/testing";
import { onTestFinished } from "vitest";

type Files = Record<string, string | Buffer>;

/** Starts the server on one new folder that holds `files`. */
export async function serveFiles(files: Files = {}, flags: string[] = []) {
  const root = tempFolder(files);
  const host = await launch("fs", { args: [root, "--state-dir", tempFolder(), ...flags] });
  const at = (name: string) => join(root, name);
  return { root, host, at, textOf: (name: string) => readFileSync(at(name), "utf8") };
}

/** Starts the server as a user to whom permissions apply, even when the tests run as root. */
export async function launchUnprivileged(root: string, { flags = [], withRipgrep = false } = {}) {
  const copy = tempFolder({ "package.json": '{"type":"module"}' });
  cpSync(dirname(executableOf("fs")), copy, { recursive: true });
  if (withRipgrep) {
    // That user may have no access to the checkout, so ripgrep is copied.
    const installed = realpathSync(join(executableOf("fs"), "../../node_modules/@vscode/ripgrep"));
    execFileSync("cp", ["-RL", join(installed, "../.."), join(copy, "node_modules")]);
  }
  for (const folder of [copy, root]) chmodSync(folder, 0o755);
  const state = tempFolder();
  chmodSync(state, 0o777);
  const drop = "if(process.getuid()===0){process.setgid(65534);process.setuid(65534)}";
  const args = ["--import", `data:text/javascript,${drop}`, join(copy, "main.js"), root, ...flags];
  args.push("--state-dir", state);
  const host = await Host.connect("2026-07-28", { command: process.execPath, args });
  onTestFinished(() => host.close());
  return host;
}

/** Follows `next` to the end, and joins the pages. */
export async function joinPages(host: Host, tool: string, args: Record<string, unknown>) {
  return (await host.pages(tool, args)).map(({ data }) => data.content).join("");
}

export function emptyFiles(count: number, name: (index: number) => string): Files {
  return Object.fromEntries(Array.from({ length: count }, (_, index) => [name(index), ""]));
}

export function makeFifo(path: string) {
  execFileSync("mkfifo", [path]);
}

/** Reads everything below `folder`, so that a test can show that nothing changed. */
export function readTree(folder: string): Record<string, unknown> {
  return Object.fromEntries(
    readdirSync(folder, { withFileTypes: true }).map((entry) => {
      const path = join(folder, entry.name);
      if (entry.isDirectory()) return [entry.name, readTree(path)];
      return [
        entry.name,
        entry.isFile() ? readFileSync(path, "latin1") : `-> ${readlinkSync(path)}`,
      ];
    }),
  );
}

export const PNG = Buffer.from("89504e470d0a1a0a0000000d49484452", "hex");
