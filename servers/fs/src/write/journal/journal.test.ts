import {
  cpSync,
  existsSync,
  linkSync,
  mkdirSync,
  readdirSync,
  renameSync,
  rmSync,
  statSync,
  symlinkSync,
  truncateSync,
  writeFileSync,
} from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import {
  copy,
  createWorkspace,
  move,
  remove,
  snapshot,
  write,
} from "../../testing/changes.fixture.ts";
import { readTree } from "../../testing/server.fixture.ts";

const DAY_MS = 24 * 60 * 60 * 1000;
const idAt = (time) => `${time.toString(36).padStart(9, "0")}-00000000`;

test("is made on the first change, private, and out of every tool's reach", async () => {
  const { root, at, start } = createWorkspace({ f: "SECRET", "home/": "" });
  const stateDir = at("home/state");
  symlinkSync("home/state", at("link"));
  const host = await start([root], { stateDir });
  expect(existsSync(stateDir)).toBe(false);
  await host.apply(write("f", "new"));
  for (const name of ["", ...readdirSync(stateDir, { recursive: true })]) {
    const stats = statSync(join(stateDir, name));
    expect(stats.mode & 0o777).toBe(stats.isDirectory() ? 0o700 : 0o600);
  }
  expect((await host.call("directory_tree", { path: root })).text).not.toContain("state");
  for (const path of ["home/state/journal", "link/journal"]) {
    expect((await host.fail("list_directory", { path })).code).toBe("permission_denied");
  }
  for (const change of [
    copy("home", "c"),
    move("home", "m"),
    remove("home"),
    write("link/x", ""),
  ]) {
    expect((await host.fail("apply_changes", { changes: [change] })).code).toBe(
      "permission_denied",
    );
  }
});

test("is bounded in age, size and number, and leaves another version's entries alone", async () => {
  const { state, start, entries } = createWorkspace({ f: "0" });
  const first = await start();
  await first.apply(write("f", "1"));
  const [model] = entries("done");
  const plant = (time, kind = "done", owner = "") => {
    const folder = join(state, "journal", kind, idAt(time) + owner);
    cpSync(model, folder, { recursive: true });
    return folder;
  };
  const old = Date.now() - 31 * DAY_MS;
  const foreign = [plant(old), plant(old, "running", ".gone-1-1")];
  for (const folder of foreign) writeFileSync(join(folder, "change.json"), '{"version":2}');
  const aged = plant(old + 1);
  const huge = plant(Date.now() - DAY_MS);
  truncateSync(join(huge, "content"), 1024 ** 3);

  const host = await start();
  expect([aged, huge].map(existsSync)).toEqual([false, true]);
  await host.apply(write("f", "2"));
  expect([huge, model].map(existsSync)).toEqual([false, true]);
  for (let index = 0; index < 1000; index++) {
    mkdirSync(join(state, "journal/done", idAt(Date.now() - 2 * DAY_MS - 1000 * index)), {
      recursive: true,
    });
  }
  await host.apply(write("f", "3"));
  expect(entries("done")).toHaveLength(1001);
  expect(foreign.map(existsSync)).toEqual([true, true]);
  expect((await host.fail("undo", { changeId: idAt(old) })).code).toBe("unsupported");
});

test("a damaged copy is never restored", async () => {
  const { root, start, entries } = createWorkspace({ a: "A", b: "B" });
  const host = await start();
  await host.apply(write("a", "1"), remove("b"));
  writeFileSync(join(entries("done")[0], "content"), "??");
  expect((await host.fail("undo")).message).toContain("damaged");
  expect(readTree(root)).toEqual({ a: "1" });
});

test("a change too large to keep asks first, and other calls go on meanwhile", async () => {
  const { root, at, start, textOf } = createWorkspace({ "d/big": "", big: "", f: "old" });
  for (const name of ["d/big", "big"]) truncateSync(at(name), 300 * 1024 ** 2);
  const plain = await start();
  const { changeId } = (await plain.apply(write("f", "new"))).data;
  const args = { path: "big", content: "small" };
  expect(await plain.fail("write_file", args)).toMatchObject({
    code: "confirmation_required",
    message: expect.stringContaining("300 MiB"),
  });
  expect((await plain.call("write_file", { ...args, confirm: true })).data).toEqual({
    content: "Successfully wrote to big",
  });

  const actions = ["decline", "accept"];
  const asking = await start([root], {
    async answer() {
      expect((await asking.call("read_text_file", { path: "f" })).text).toBe("new");
      return { action: actions.shift(), content: { confirm: true } };
    },
  });
  const changes = [remove("d")];
  expect((await asking.call("apply_changes", { changes, dryRun: true })).text).toContain(
    "cannot be undone",
  );
  expect((await asking.fail("apply_changes", { changes })).code).toBe("declined");
  expect(existsSync(at("d/big"))).toBe(true);
  await asking.apply(...changes);
  expect(readTree(root)).toEqual({ big: "small", f: "new" });
  expect((await plain.fail("undo")).hint).toContain(changeId);
  await plain.call("undo", { changeId });
  expect(textOf("f")).toBe("old");
});

test("without a usable state directory, the user may go on without undo", async () => {
  const { root, state, at, start, textOf } = createWorkspace({ f: "old", h1: "old" });
  linkSync(at("h1"), at("h2"));
  writeFileSync(state, "a file");
  const host = await start([root], { limit: 16 });
  const changes = [write("f", "new")];
  expect(await host.fail("apply_changes", { changes })).toMatchObject({
    code: "confirmation_required",
    message: expect.stringContaining("--state-dir"),
  });
  const before = snapshot(root);
  const failing = [...changes, write("h1", "x".repeat(100_000))];
  expect((await host.fail("apply_changes", { changes: failing, confirm: true })).code).toBe(
    "too_large",
  );
  expect(snapshot(root)).toEqual(before);
  expect(
    (await host.call("apply_changes", { changes, confirm: true })).data.changeId,
  ).toBeUndefined();
  expect(textOf("f")).toBe("new");
});

test.for([
  ["cut short", (file) => truncateSync(file, 10), "damaged"],
  ["missing", (file) => rmSync(file), "damaged"],
  ["of a later version", (file) => writeFileSync(file, '{"version":2}'), "another version"],
])("undo does not skip a last change whose record is %s", async ([, damage, cause]) => {
  const { root, start, entries } = createWorkspace({ a: "A", b: "B" });
  const host = await start();
  const { changeId } = (await host.apply(write("a", "1"))).data;
  await host.apply(write("b", "2"));
  damage(join(entries("done").sort().at(-1), "change.json"));
  expect(await host.fail("undo")).toMatchObject({
    message: expect.stringContaining(cause),
    hint: expect.stringContaining(changeId),
  });
  expect(readTree(root)).toEqual({ a: "1", b: "2" });
  await host.call("undo", { changeId });
  expect(readTree(root)).toEqual({ a: "A", b: "2" });
});

test.for(["journal/running", "journal"])(
  "undo does not skip a last change that was made while %s was unusable",
  async (name) => {
    const { root, state, start } = createWorkspace({ a: "A", b: "B" });
    const host = await start();
    await host.apply(write("a", "1"));
    const folder = join(state, name);
    renameSync(folder, `${state}-away`);
    writeFileSync(folder, "");
    await host.call("write_file", { path: "b", content: "2", confirm: true });
    const cause = "while the journal could not be written";
    expect((await host.fail("undo", { confirm: true })).message).toContain(cause);
    rmSync(folder);
    renameSync(`${state}-away`, folder);
    await host.close();
    expect((await (await start()).fail("undo")).message).toContain(cause);
    expect(readTree(root)).toEqual({ a: "1", b: "2" });
  },
);
