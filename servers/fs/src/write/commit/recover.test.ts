import { linkSync, writeFileSync } from "node:fs";
import { expect, test } from "vitest";
import {
  append,
  copy,
  createWorkspace,
  edit,
  move,
  remove,
  snapshot,
  write,
} from "../../testing/changes.fixture.ts";
import { readTree } from "../../testing/server.fixture.ts";

const MEBIBYTE = 1024 * 1024;
const killed = (call) => expect(call).rejects.toThrow(/closed/i);

test("a kill at any point of a batch, or of its undo, leaves all or nothing", async () => {
  const { root, at, start, entries } = createWorkspace({
    a: "A",
    "d/f": "F",
    "d/g": "G",
    h1: "long",
  });
  linkSync(at("h1"), at("h2"));
  const changes = [
    write("a", "1"),
    remove("d/g"),
    move("d", "e"),
    write("h1", "h"),
    copy("e", "c"),
    move("a", "b"),
  ];
  let host = await start();
  const old = snapshot(root);
  await host.apply(...changes);
  const changed = snapshot(root);
  await host.call("undo");

  for (const [tool, args, from, to] of [
    ["apply_changes", { changes }, old, changed],
    ["undo", {}, changed, old],
  ]) {
    let count = 0;
    // The first kill after the commit ends the loop.
    for (let now = from; JSON.stringify(now) === JSON.stringify(from); now = snapshot(root)) {
      host.signalAt("SIGKILL", ++count);
      await killed(host.call(tool, args));
      host = await start();
      expect(entries("running")).toEqual([]);
    }
    expect(snapshot(root)).toEqual(to);
    expect(count).toBeGreaterThan(8);
  }
  expect(entries("done")).toEqual([]);
}, 180_000);

test("a file torn by a kill is restored, unless the user has rewritten it", async () => {
  const old = "o".repeat(3 * MEBIBYTE);
  const { at, start, textOf } = createWorkspace({ h1: old });
  linkSync(at("h1"), at("h2"));
  const tear = async (host) => {
    host.signalAt("SIGKILL", 2);
    await killed(host.call("write_file", { path: "h1", content: "n".repeat(4 * MEBIBYTE) }));
    expect(textOf("h2").slice(MEBIBYTE - 1, MEBIBYTE + 1)).toBe("no");
  };
  await tear(await start());
  const second = await start();
  expect(textOf("h2") === old).toBe(true);
  await tear(second);
  writeFileSync(at("h1"), "mine", { flag: "r+" });
  await start();
  expect(textOf("h2").slice(0, 5)).toBe("minen");
});

test("recovery spares later work, and is left to a server that may write there", async () => {
  const { root, at, start } = createWorkspace({ a: "A", b: "B", c: "C", z: "Z" });
  const host = await start();
  host.signalAt("SIGKILL", 6);
  await killed(host.apply(write("a", "1"), write("b", "2"), remove("c"), write("z", "3")));
  for (const name of ["a", "c"]) writeFileSync(at(name), "mine");
  const broken = snapshot(root);
  await Promise.all([start([root, "--read-only"]), start([createWorkspace().root])]);
  expect(snapshot(root)).toEqual(broken);
  await start();
  const { a, b, c, z, ...rest } = readTree(root);
  expect({ a, b, c, z }).toEqual({ a: "mine", b: "B", c: "mine", z: "Z" });
  expect(Object.entries(rest)).toEqual([[expect.stringMatching(/^mcp-fs-.*\.recovered$/), "C"]]);
});

test("a living server's change is left alone, and yields to another program's", async () => {
  const { root, at, start } = createWorkspace({ a: "A", b: "B" });
  const first = await start();
  first.signalAt("SIGSTOP", 3);
  const batch = first.fail("apply_changes", { changes: [write("a", "1"), edit("b", "B", "2")] });
  await expect.poll(first.wasSignalled).toBe(true);
  try {
    const second = await start();
    await second.apply(write("other", ""));
    expect((await second.fail("write_file", { path: "a", content: "" })).code).toBe("conflict");
    expect(readTree(root)).toMatchObject({ a: "1", b: "B" });
    writeFileSync(at("b"), "theirs");
  } finally {
    process.kill(first.pid, "SIGCONT");
  }
  expect((await batch).code).toBe("conflict");
  expect(readTree(root)).toEqual({ a: "A", b: "theirs", other: "" });
});

test("two servers that change one file lose nothing", async () => {
  const { start, textOf } = createWorkspace({ log: "" });
  const hosts = await Promise.all([start(), start()]);
  const lines = Array.from({ length: 30 }, (_, index) => `${index}\n`);
  const results = await Promise.all(
    lines.map((line, index) =>
      hosts[index % 2].client.callTool({
        name: "apply_changes",
        arguments: { changes: [append("log", line)] },
      }),
    ),
  );
  expect(results.filter(({ isError }) => isError)).toEqual([]);
  expect(
    textOf("log")
      .split(/(?<=\n)/)
      .sort(),
  ).toEqual(lines.toSorted());
  for (const index of lines.keys()) await hosts[index % 2].call("undo");
  expect(textOf("log")).toBe("");
});

test("a write that runs out of room changes nothing", async () => {
  const { root, at, start, entries } = createWorkspace({ plain: "old", h1: "old", "d/f": "F" });
  linkSync(at("h1"), at("h2"));
  const before = snapshot(root);
  const host = await start([root], { limit: 16 });
  for (const path of ["plain", "h1", "new"]) {
    const changes = [
      write("h2", "x"),
      remove("d"),
      move("plain", "p"),
      write(path, "x".repeat(100_000)),
    ];
    expect((await host.fail("apply_changes", { changes })).code).toBe("too_large");
    expect((await host.fail("write_file", { path, content: "x".repeat(100_000) })).code).toBe(
      "too_large",
    );
  }
  expect([snapshot(root), entries("running")]).toEqual([before, []]);
});

test("a server waits for another's change, and rolls it back first if that server dies", async () => {
  const { root, start } = createWorkspace({ a: "A", b: "B" });
  const [first, second] = await Promise.all([start(), start()]);
  first.signalAt("SIGSTOP", 5);
  const batch = killed(first.apply(write("a", "1"), move("b", "c"), write("c", "2")));
  await expect.poll(first.wasSignalled).toBe(true);
  const waiting = second.apply(edit("a", "A", "mine"), append("b", "+"));
  await second.apply(write("other", ""));
  process.kill(first.pid, "SIGKILL");
  await Promise.all([batch, waiting]);
  expect(readTree(root)).toEqual({ a: "mine", b: "B+", other: "" });
});

test("an idle server rolls back the change of one that was killed", async () => {
  const { root, start, entries } = createWorkspace({ a: "A", b: "B" });
  const [first] = await Promise.all([start(), start()]);
  first.signalAt("SIGKILL", 3);
  await killed(first.apply(write("a", "1"), write("b", "2")));
  await expect.poll(() => entries("running")).toEqual([]);
  expect(readTree(root)).toEqual({ a: "A", b: "B" });
});

test("a server does not build on an interrupted change that it may not roll back", async () => {
  const { root, at, start } = createWorkspace({ "sub/a": "A", b: "B" });
  const [outer, inner] = await Promise.all([start(), start([at("sub")])]);
  outer.signalAt("SIGKILL", 3);
  await killed(outer.apply(write("sub/a", "1"), write("b", "2")));
  const { message } = await inner.fail("write_file", { path: "a", content: "mine" });
  expect(message).toContain("was interrupted");
  await inner.apply(write("other", ""));
  await start();
  expect(readTree(root)).toEqual({ sub: { a: "A", other: "" }, b: "B" });
});
