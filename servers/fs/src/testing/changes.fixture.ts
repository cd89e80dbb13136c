import {
  existsSync,
  lstatSync,
  mkdtempSync,
  readdirSync,
  readFileSync,
  readlinkSync,
  realpathSync,
  rmSync,
  writeFileSync,
} from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { executableOf, Host, tempFolder } from "@org/mcp-shared/testing";
import { onTestFinished } from "vitest";

/**
 * A module that is preloaded into the server. Once the trigger file exists, the module sends the
 * process a real signal before the Nth system call that alters the disk. So a test can choose the
 * exact moment of a crash. `delayAfterMs` makes the disk slow from then on.
 */
const FAULT_INJECTOR = `
import fs from "node:fs";
import { syncBuiltinESMExports } from "node:module";
let seen = 0;
let delayMs = 0;
for (const name of ["renameSync", "linkSync", "unlinkSync", "rmdirSync", "ftruncateSync", "writeSync"]) {
  const real = fs[name];
  fs[name] = (...args) => {
    if (fs.existsSync(process.env.TRIGGER)) {
      const { signal, count, within, delayAfterMs } = JSON.parse(fs.readFileSync(process.env.TRIGGER, "utf8"));
      const path = typeof args[0] === "number" ? opened.get(args[0]) : args[0];
      if (String(path).startsWith(within) && ++seen === count) {
        fs.renameSync.real(process.env.TRIGGER, process.env.TRIGGER + ".pulled");
        delayMs = delayAfterMs;
        process.kill(process.pid, signal);
      }
    }
    if (delayMs) Atomics.wait(new Int32Array(new SharedArrayBuffer(4)), 0, 0, delayMs);
    return real(...args);
  };
  fs[name].real = real;
}
const opened = new Map();
const open = fs.openSync;
fs.openSync = (path, ...rest) => {
  const fd = open(path, ...rest);
  opened.set(fd, path);
  return fd;
};
syncBuiltinESMExports();
`;

/** A folder with `files` and a state directory, on which any number of servers can be started. */
export function createWorkspace(files: Record<string, string | Buffer> = {}) {
  const root = tempFolder(files);
  const support = tempFolder({ "fault-injector.mjs": FAULT_INJECTOR });
  const state = join(support, "state");
  const at = (name: string) => join(root, name);
  let started = 0;

  async function start(
    args = [root],
    { stateDir = state, limit = "unlimited", answer, executable = executableOf("fs") } = {},
  ) {
    const trigger = join(support, `trigger-${started++}`);
    const node = [process.execPath, "--import", join(support, "fault-injector.mjs"), executable];
    const command = [
      "-c",
      `ulimit -f ${limit}; exec "$@"`,
      "sh",
      ...node,
      ...args,
      "--state-dir",
      stateDir,
    ];
    const host = await Host.connect(
      "2026-07-28",
      { command: "sh", args: command, env: { TRIGGER: trigger } },
      { answer },
    );
    onTestFinished(() => host.close());
    return Object.assign(host, {
      apply: (...changes) => host.call("apply_changes", { changes }),
      signalAt: (signal: string, count: number, within = root, { delayAfterMs = 0 } = {}) =>
        writeFileSync(trigger, JSON.stringify({ signal, count, within, delayAfterMs })),
      wasSignalled: () => existsSync(`${trigger}.pulled`),
    });
  }
  const entries = (kind: "running" | "done") =>
    readdirSync(join(state, "journal", kind)).map((name) => join(state, "journal", kind, name));
  return { root, state, at, start, entries, textOf: (name) => readFileSync(at(name), "utf8") };
}

/** A folder on another file system than the temporary folder's, if the machine has /dev/shm. */
export function folderOnOtherDevice(): string {
  const folder = realpathSync(
    mkdtempSync(join(existsSync("/dev/shm") ? "/dev/shm" : tmpdir(), "mcp-test-")),
  );
  onTestFinished(() => rmSync(folder, { recursive: true, force: true }));
  return folder;
}

/** Everything that an undo has to restore: bytes, modes, owners, and which names share a file. */
export function snapshot(...folders: string[]) {
  const firstNames = new Map();
  const visit = (path: string) => {
    const stats = lstatSync(path);
    const attributes = `${stats.mode.toString(8)} ${stats.uid}:${stats.gid}`;
    if (stats.isSymbolicLink()) return [[path, `${attributes} -> ${readlinkSync(path)}`]];
    if (stats.isDirectory()) {
      return [
        [path, attributes],
        ...readdirSync(path)
          .sort()
          .flatMap((name) => visit(join(path, name))),
      ];
    }
    const inode = `${stats.dev}:${stats.ino}`;
    if (!firstNames.has(inode)) firstNames.set(inode, path);
    return [[path, `${attributes} ${firstNames.get(inode)} ${readFileSync(path, "latin1")}`]];
  };
  return Object.fromEntries(folders.flatMap(visit));
}

export const write = (path, content) => ({ op: "write", path, content });
export const append = (path, content) => ({ op: "append", path, content });
export const edit = (path, oldText, newText) => ({
  op: "edit",
  path,
  edits: [{ oldText, newText }],
});
export const move = (path, destination) => ({ op: "move", path, destination });
export const copy = (path, destination) => ({ op: "copy", path, destination });
export const remove = (path) => ({ op: "delete", path });
