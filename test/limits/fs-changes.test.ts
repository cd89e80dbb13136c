import { existsSync, readdirSync, rmSync, writeFileSync } from "node:fs";
import { expect, test } from "vitest";
import { expectRefusal, fillFolder, serveFiles } from "./fs.fixture.ts";
import { times } from "./support.ts";

/** At these sizes the disk's speed decides, and may need more than the default deadline. */
const PATIENT = ["--timeout", "240"];
const WAITING = { timeout: 240_000 };
const entriesIn = (folder) => readdirSync(folder, { recursive: true }).length;

test("10,000 changes in one call, and their undo", async () => {
  const { host, root } = await serveFiles();
  const changes = times(10_001, (index) => ({ op: "write", path: `${index}.txt`, content: "x" }));
  await expectRefusal(host, "apply_changes", { changes }, "invalid_arguments", /10000/);
  await host.call("apply_changes", { changes: changes.slice(1) });
  expect(entriesIn(root)).toBe(10_000);
  await host.call("undo");
  expect(entriesIn(root)).toBe(0);
});

test("10,000 appends to one file", async () => {
  const { host, textOf } = await serveFiles({ log: "" });
  const lines = times(10_000, (index) => `line ${index}\n`);
  const changes = lines.map((content) => ({ op: "append", path: "log", content }));
  await host.call("apply_changes", { changes });
  expect(textOf("log")).toBe(lines.join(""));
});

test("512 MiB of text rewritten by one change", async () => {
  const text = `old${"-".repeat(1020)}\n${`${"-".repeat(1023)}\n`.repeat(1023)}`;
  const { host, root, textOf } = await serveFiles({ "more.txt": "old" }, PATIENT);
  fillFolder(root, 512, { text });
  const edits = [{ oldText: "old", newText: "new" }];
  const edit = (glob) => ({ changes: [{ op: "edit", path: ".", glob, edits }], confirm: true });
  await expectRefusal(host, "apply_changes", edit("*.txt"), "too_large", /512 MiB/);
  await host.call("apply_changes", edit("d0/*.txt"), WAITING);
  expect([textOf("d0/511.txt").slice(0, 3), textOf("more.txt")]).toEqual(["new", "old"]);
});

test("100,000 entries copied, deleted and brought back", { timeout: 600_000 }, async () => {
  const { host, at } = await serveFiles({}, PATIENT);
  // With 100 subfolders and the folder itself, this is one entry too many.
  fillFolder(at("tree"), 99_900, { text: "x" });
  const copy = { changes: [{ op: "copy", path: "tree", destination: "copy" }] };
  const remove = { changes: [{ op: "delete", path: "tree" }] };
  for (const args of [copy, remove]) {
    await expectRefusal(host, "apply_changes", args, "too_large", /100000 entries/);
  }
  rmSync(at("tree/d0/0.txt"));
  await host.call("apply_changes", copy, WAITING);
  expect(entriesIn(at("copy"))).toBe(99_999);
  await host.call("apply_changes", remove, WAITING);
  expect(existsSync(at("tree"))).toBe(false);
  await host.call("undo", {}, WAITING);
  expect(entriesIn(at("tree"))).toBe(99_999);
});

test("10,000 files edited by one glob", async () => {
  const { host, root, at } = await serveFiles({}, PATIENT);
  fillFolder(root, 10_000, { text: "old\n" });
  writeFileSync(at("more.txt"), "old\n");
  const edits = [{ oldText: "old", newText: "new" }];
  const edit = (glob) => ({ changes: [{ op: "edit", path: ".", glob, edits }] });
  await expectRefusal(host, "apply_changes", edit("*.txt"), "too_large", /10000 files/);
  await host.call("apply_changes", edit("d*/*.txt"), WAITING);
  const { data } = await host.call("grep", { pattern: "new", mode: "files" });
  expect(data.totals).toEqual({ files: 10_000 });
});
