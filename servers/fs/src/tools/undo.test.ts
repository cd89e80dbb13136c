import {
  chmodSync,
  chownSync,
  linkSync,
  mkdirSync,
  renameSync,
  rmSync,
  symlinkSync,
  writeFileSync,
} from "node:fs";
import { join } from "node:path";
import { tempFolder } from "@org/mcp-shared/testing";
import { expect, test } from "vitest";
import { createWorkspace, move, remove, snapshot, write } from "../testing/changes.fixture.ts";
import { readTree } from "../testing/server.fixture.ts";

test("walks back through every tool's changes, after a restart", async () => {
  const { root, at, start } = createWorkspace({
    f: "old",
    "d/run": Buffer.from([0, 255]),
    "far/": "",
  });
  if (process.getuid() === 0) for (const name of ["d", "d/run"]) chownSync(at(name), 1234, 4321);
  chmodSync(at("d/run"), 0o4750);
  linkSync(at("d/run"), at("far/twin"));
  symlinkSync("nowhere", at("d/link"));
  const first = await start();
  const history = [];
  for (const [tool, args, restored] of [
    ["write_file", { path: "f", content: "new" }, ["f"]],
    ["edit_file", { path: "f", edits: [{ oldText: "new", newText: "newer" }] }, ["f"]],
    ["create_directory", { path: "a/b" }, ["a", "a/b"]],
    ["move_file", { source: "f", destination: "a/b/f" }, ["f", "a/b/f"]],
    ["apply_changes", { changes: [remove("d"), remove("a")] }, ["d", "a"]],
    ["apply_changes", { changes: [remove("far/twin")] }, ["far/twin"]],
  ]) {
    const before = snapshot(root);
    history.unshift({ before, restored: restored.map(at), ...(await first.call(tool, args)).data });
  }
  await first.close();

  const host = await start();
  for (const { before, restored, changeId } of history) {
    const now = snapshot(root);
    expect((await host.call("undo", { dryRun: true })).data.restored).toEqual(restored);
    expect(snapshot(root)).toEqual(now);
    expect((await host.call("undo")).text).toBe(
      [
        `Undid change ${changeId}. These are restored, or removed if it had made them:`,
        ...restored,
      ].join("\n"),
    );
    expect(snapshot(root)).toEqual(before);
  }
  for (const changeId of [undefined, history[0].changeId, "../running"]) {
    expect((await host.fail("undo", { changeId })).code).toBe("not_found");
  }
});

test("its text names only the first of many paths", async () => {
  const { root, start } = createWorkspace();
  const host = await start();
  await host.apply(...Array.from({ length: 60 }, (_, index) => write(`${index}`, "")));
  const { data, text } = await host.call("undo");
  expect(data.restored).toHaveLength(60);
  expect(text.split("\n").slice(51)).toEqual(["and 10 more"]);
  expect(readTree(root)).toEqual({});
});

test("refuses to overwrite later work, or to follow a new link", async () => {
  const { root, at, start, textOf } = createWorkspace({
    a: "A",
    b: "B",
    c: "C",
    "d/f": "F",
    other: "1",
  });
  const outside = tempFolder();
  const host = await start();
  for (const [change, laterWork] of [
    [write("a", "ours"), () => writeFileSync(at("a"), "mine")],
    [remove("b"), () => writeFileSync(at("b"), "mine")],
    [move("c", "c2"), () => mkdirSync(at("c"))],
    [write("new/f", ""), () => writeFileSync(at("new/mine"), "")],
    [
      remove("d/f"),
      () => {
        rmSync(at("d"), { recursive: true });
        symlinkSync(outside, at("d"));
      },
    ],
  ]) {
    await host.apply(change, write("other", JSON.stringify(change)));
    laterWork();
    const before = snapshot(root, outside);
    for (const dryRun of [true, false]) {
      expect((await host.fail("undo", { dryRun })).code).toBe("conflict");
    }
    expect(snapshot(root, outside)).toEqual(before);
  }

  const { changeId } = (await host.apply(write("a", "again"))).data;
  await host.apply(write("b", "later"));
  // An editor that saves the same bytes has done no work.
  writeFileSync(at("saved"), "again");
  renameSync(at("saved"), at("a"));
  await host.call("undo", { changeId });
  expect(["a", "b"].map(textOf)).toEqual(["mine", "later"]);
});

test("keeps to this server's directories and rules", async () => {
  const { root, at, start } = createWorkspace({
    "a/f": "A",
    "a/ro/f": "R",
    "a/d/key": "K",
    "b/f": "B",
  });
  const wide = await start();
  const ids = [];
  for (const change of [
    write("a/f", "1"),
    write("b/f", "2"),
    write("a/ro/f", "3"),
    remove("a/d"),
  ]) {
    ids.push((await wide.apply(change)).data.changeId);
  }
  const narrow = await start([at("a"), `${at("a/ro")}:ro`, "--deny", "key"]);
  for (const changeId of ids.slice(1)) {
    const { code, text } = await narrow.fail("undo", { changeId });
    expect(code).toBe("permission_denied");
    expect(text).not.toContain(join(root, "b"));
  }
  await narrow.call("undo");
  expect(readTree(root)).toEqual({ a: { f: "A", ro: { f: "3" } }, b: { f: "2" } });
});
