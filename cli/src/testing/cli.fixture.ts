// Runs the built CLI for a test, as a user would.
import { spawn } from "node:child_process";
import { once } from "node:events";
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import { executableOf, findProgram, tempFolder } from "@org/mcp-shared/testing";
import { onTestFinished } from "vitest";

export const CLI = fileURLToPath(new URL("../../dist/main.js", import.meta.url));

/** Returns the command-line words that make one of the project's servers the target. */
export function ourServer(name, ...args) {
  const state = join(tempFolder(), "state");
  return ["--", process.execPath, executableOf(name), "--state-dir", state, ...args];
}

function start(command, args, { env = {}, cwd = undefined } = {}) {
  const child = spawn(command, args, { cwd, env: { PATH: process.env.PATH, ...env } });
  onTestFinished(() => void child.kill("SIGKILL"));
  const output = { stdout: "", stderr: "" };
  for (const name of ["stdout", "stderr"]) {
    child[name].setEncoding("utf8").on("data", (text) => {
      output[name] += text;
    });
  }
  child.stdin.on("error", () => undefined);
  const finished = once(child, "close").then(([code, signal]) => ({ code, signal, ...output }));
  return { child, output, finished };
}

/** `output` grows while the CLI runs. `finished` has `code`, `signal`, `stdout` and `stderr`. */
export function startCli(args, options = {}) {
  return start(process.execPath, [CLI, ...args], options);
}

export function runCli(args, { input = "", ...options } = {}) {
  const { child, finished } = startCli(args, options);
  child.stdin.end(input);
  return finished;
}

/** Like {@link startCli}, on a real terminal, whose whole screen arrives as `stdout`. */
export function startCliOnTerminal({ skip }, args, options = {}) {
  const script = process.platform === "linux" && findProgram("script");
  skip(!script, "needs util-linux's script command for a terminal");
  const words = [process.execPath, CLI, ...args].map(
    (word) => `'${word.replaceAll("'", "'\\''")}'`,
  );
  return start(script, ["-qefc", words.join(" "), "/dev/null"], options);
}

/** Returns the command-line words that make a small server with these flaws the target. */
export function flawedServer(...flaws) {
  const script = fileURLToPath(new URL("flawed-server.fixture.mjs", import.meta.url));
  return ["--", process.execPath, script, ...flaws];
}

/** Parses a text in the JSON Lines format. */
export function parseLines(text) {
  return text
    .split("\n")
    .filter(Boolean)
    .map((line) => JSON.parse(line));
}
