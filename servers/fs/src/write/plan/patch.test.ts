import { execFileSync, spawnSync } from "node:child_process";
import {
  chmodSync,
  cpSync,
  mkdirSync,
  readFileSync,
  renameSync,
  rmSync,
  statSync,
  writeFileSync,
} from "node:fs";
import { join } from "node:path";
import { tempFolder } from "@org/mcp-shared/testing";
import fc from "fast-check";
import { expect, test } from "vitest";
import { snapshot } from "../../testing/changes.fixture.ts";
import { readTree, serveFiles } from "../../testing/server.fixture.ts";

const patch = (content, path = ".") => ({ changes: [{ op: "patch", path, content }] });
const numbered = (count) =>
  Array.from({ length: count }, (_, index) => `line ${index + 1}\n`).join("");
const git = (cwd, ...args) =>
  execFileSync("git", ["-c", "user.name=t", "-c", "user.email=t@example.com", ...args], {
    cwd,
    encoding: "utf8",
    env: { PATH: process.env.PATH },
  });

test("applies what git writes, in each of its forms, and undoes it", async () => {
  const files = {
    "src/edited.txt": numbered(30),
    "old name.txt": numbered(12).toUpperCase(),
    "gone.txt": "-- a comment\nbye\n",
    "crlf.txt": "a\r\nb\r\nc",
    "to-lf.txt": "a\r\nb\r\n",
    "café.txt": "no break",
    "run.sh": "true\n",
    empty: "",
  };
  const repository = tempFolder(files);
  const save = (name, text) => writeFileSync(join(repository, name), text);
  git(repository, "init", "-q");
  git(repository, "add", ".");
  git(repository, "commit", "-qm", "First");
  save("src/edited.txt", numbered(30).replace("line 2\n", "two\n\n").replace("line 29\n", ""));
  save("src/copy.txt", `${numbered(30)}more\n`);
  renameSync(join(repository, "old name.txt"), join(repository, "src/new name.txt"));
  save("src/new name.txt", `${numbered(12).toUpperCase()}end`);
  for (const name of ["gone.txt", "empty"]) rmSync(join(repository, name));
  save("crlf.txt", "a\r\nB\r\nc\r\nd");
  save("to-lf.txt", "a\nb\n");
  save("café.txt", "no break\n");
  mkdirSync(join(repository, "b/deep"), { recursive: true });
  save("b/deep/new.txt", "++ new\n");
  chmodSync(join(repository, "run.sh"), 0o755);
  git(repository, "add", ".");
  git(repository, "commit", "-qm", "Second\n\n- a list\n+ in the message");
  const { ".git": _git, ...expected } = readTree(repository);

  const { root, host, at } = await serveFiles(files);
  const before = snapshot(root);
  for (const args of [
    ["diff", "HEAD~"],
    ["diff", "HEAD~", "-C", "-U1"],
    ["diff", "HEAD~", "--no-prefix", "--no-renames"],
    ["show", "--stat", "--patch"],
    ["format-patch", "-1", "--stdout"],
  ]) {
    const { data } = await host.call("apply_changes", patch(git(repository, ...args)));
    expect(readTree(root), args.join(" ")).toEqual(expected);
    expect(statSync(at("run.sh")).mode & 0o100).toBe(0o100);
    expect(data.summary).toMatch(/^Applied 1 change\. To undo: changeId \S+$/);
    await host.call("undo");
    expect(snapshot(root)).toEqual(before);
  }
});

test("turns any text into any other with the output of diff", async () => {
  const { root, host, at } = await serveFiles();
  const line = fc.constantFrom("a\n", "b\n", "\n", "-- x\n", "@@ y\n", "\tz\n", "\\ w\n", "é\n");
  const text = fc
    .tuple(fc.array(line, { maxLength: 25 }), fc.constantFrom("", "end"), fc.boolean())
    .map(([lines, end, isCrlf]) => lines.join("").replaceAll("\n", isCrlf ? "\r\n" : "\n") + end);
  const samples = fc.sample(fc.tuple(text, text), { seed: 1, numRuns: 150 });
  const side = (index) =>
    Object.fromEntries(
      samples.map((pair, name) => [`${index ? "new" : "old"}/f${name}`, pair[index]]),
    );
  const folder = tempFolder({ ...side(0), ...side(1), "old/gone": "x\n", "new/made": "y\n" });
  cpSync(join(folder, "old"), root, { recursive: true });
  await host.call(
    "apply_changes",
    patch(spawnSync("diff", ["-ruN", "old", "new"], { cwd: folder }).stdout.toString()),
  );
  expect(readTree(root)).toEqual(readTree(join(folder, "new")));

  await host.call(
    "apply_changes",
    patch("--- made.orig\t2024-01-01\n+++ made\t2024-01-02\n@@ -1 +1 @@\n-y\n+z\n"),
  );
  expect(readFileSync(at("made"), "utf8")).toBe("z\n");
});

test("applies the loose patches that models write, and says what it mended", async () => {
  const { host, at, textOf } = await serveFiles();
  const head = "--- a/f\n+++ b/f\n";
  for (const [before, content, after, note] of [
    [
      "a\nb\nc\n",
      `${head}@@ -1,9 +1,2 @@\n a\n-b\n+B\n+C\n c\n\n`,
      "a\nB\nC\nc\n",
      "wrong line counts",
    ],
    ["a\nb\nc\n", `${head}@@ -1 +1 @@\n-a\n+A\n b\n-c\n+C`, "A\nb\nC\n", "wrong line counts"],
    [
      "x\nx\na\n\nb\n",
      `${head}@@ -1,3 +1,3 @@\n a\n\n-b\n+B\n`,
      "x\nx\na\n\nB\n",
      "at line 3, not 1",
    ],
    ["a\nb\nc\n", `\`\`\`diff\n${head}@@\n-c\n+C\n@@ ... @@\n-a\n+A\n\`\`\`\n`, "A\nb\nC\n", ""],
    ["a\r\nb\r\n", `${head}@@ -1,2 +1,3 @@\n a\n+n\n b\n`, "a\r\nn\r\nb\r\n", ""],
    ["a\nb\n", `${head}@@ -1,2 +1,2 @@\n a\n-b\n+B\n`.replaceAll("\n", "\r\n"), "a\nB\n", ""],
    ["\ufeffa\nb", `${head}@@ -1,2 +1,2 @@\n-a\n-b\n+A\n+B\n`, "\ufeffA\nB", ""],
    ["x\ny\ny\ny\nx\n", `${head}@@ -4 +4 @@\n-x\n+X\n`, "x\ny\ny\ny\nX\n", "nearest of 2 places"],
  ]) {
    writeFileSync(at("f"), before);
    const { data } = await host.call("apply_changes", patch(content));
    expect([textOf("f"), data.summary]).toEqual([after, expect.stringContaining(note)]);
  }
  writeFileSync(at("f"), Buffer.from("\ufeffé\nb\n", "utf16le"));
  await host.call("apply_changes", patch("@@ -2 +2 @@\n-b\n+ü\n", "f"));
  expect(readFileSync(at("f"), "utf16le")).toBe("\ufeffé\nü\n");
});

test("changes nothing if any part does not apply, and says why", async () => {
  const files = { ok: "1\n", f: "top\nconst total = 1;\nx\ny\nx\n", ".env": "k\n" };
  const { root, host } = await serveFiles(files, ["--deny", ".env"]);
  const head = "--- a/f\n+++ b/f\n";
  for (const [content, cause] of [
    [
      `${head}@@ -1,2 +1,2 @@\n top\n-const totals = 1;\n+z\n`,
      "The nearest text is:\n1: top\n2: const total = 1;",
    ],
    [`${head}@@ -9 +9 @@\n-const totl = 1;\n+z\n`, "2: const total = 1;"],
    [`${head}@@\n-x\n+z\n`, "ambiguous. It matches at lines 3, 5"],
    [`${head}@@ -4 +4,2 @@\n y\n+x\n`, "applied already"],
    [`${head}@@ -1 +1 @@\n-top\n+a\n@@ -1 +1 @@\n-top\n+b\n`, "same lines"],
    [
      `${head}@@ -1,3 +1,3 @@\n-top\n+a\nconst total = 1;\n-x\n+z\n`,
      "interrupts a hunk: const total",
    ],
    ["--- a/f\n+++ /dev/null\n@@ -1 +0,0 @@\n-top\n", "does not remove all its lines"],
    ["--- /dev/null\n+++ b/f\n@@ -0,0 +1 @@\n+new\n", "already exists"],
    ["--- /dev/null\n+++ b/../out\n@@ -0,0 +1 @@\n+new\n", "outside allowed directories"],
    ["--- a/.env\n+++ b/.env\n@@ -1 +1 @@\n-z\n+y\n", "--deny"],
    ["--- a/none\n+++ b/none\n@@ -1 +1 @@\n-z\n+y\n", "ENOENT"],
    ["diff --git a/p b/p\nBinary files a/p and b/p differ\n", "binary file"],
    [
      "diff --git a/l b/l\nnew file mode 120000\n--- /dev/null\n+++ b/l\n@@ -0,0 +1 @@\n+f\n",
      "a link",
    ],
    ["*** Begin Patch\n*** Update File: f\n", "another format"],
  ]) {
    const { message } = await host.fail(
      "apply_changes",
      patch(`--- a/ok\n+++ b/ok\n@@ -1 +1 @@\n-1\n+2\n${content}`),
    );
    expect(message).toContain(cause);
  }
  expect((await host.fail("apply_changes", patch("hello"))).message).toContain("no file header");
  expect(readTree(root)).toEqual(files);
});
