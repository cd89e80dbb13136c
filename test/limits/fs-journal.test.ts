import { existsSync, readFileSync, renameSync, statSync } from "node:fs";
import { join } from "node:path";
import { launch, tempFolder } from "@org/mcp-shared/testing";
import { expect, test } from "vitest";
import { expectRefusal, serveFiles, writeSparse } from "./fs.fixture.ts";
import { MiB } from "./support.ts";

const remove = (path) => ({ changes: [{ op: "delete", path }] });
const write = async (host, path) =>
  (await host.call("write_file", { path, content: "new" })).data.changeId;

test("256 MiB of one change are kept, and past that the user is asked", async () => {
  const { host, at } = await serveFiles();
  writeSparse(at("fits"), 256 * MiB);
  writeSparse(at("over"), 256 * MiB + 1);
  await host.call("apply_changes", remove("fits"));
  await host.call("undo");
  expect(statSync(at("fits")).size).toBe(256 * MiB);
  await expectRefusal(host, "apply_changes", remove("over"), "confirmation_required", /256 MiB/);
  expect(existsSync(at("over"))).toBe(true);
  const { data } = await host.call("apply_changes", { ...remove("over"), confirm: true });
  expect([data.changeId, existsSync(at("over"))]).toEqual([undefined, false]);
});

test("the journal keeps 1,000 changes", async () => {
  const { host } = await serveFiles();
  const ids = [];
  for (let index = 0; index <= 1000; index++) ids.push(await write(host, `${index}.txt`));
  await expectRefusal(host, "undo", { changeId: ids[0] }, "not_found", /too old/);
  expect((await host.call("undo", { changeId: ids[1] })).text).toContain("/1.txt");
});

test("the journal keeps 1 GiB", async () => {
  const { host, at } = await serveFiles();
  const removeFile = async (name, mib) => {
    writeSparse(at(name), mib * MiB);
    return (await host.call("apply_changes", remove(name))).data.changeId;
  };
  const oldest = await removeFile("a", 255);
  const second = await removeFile("b", 256);
  for (const name of ["c", "d"]) await removeFile(name, 256);
  await host.call("undo", { changeId: oldest, dryRun: true });
  await removeFile("e", 1);
  await expectRefusal(host, "undo", { changeId: oldest }, "not_found", /too old/);
  await host.call("undo", { changeId: second });
  expect(statSync(at("b")).size).toBe(256 * MiB);
});

test("the journal keeps 30 days", async () => {
  const root = tempFolder({ a: "old", b: "old" });
  const state = tempFolder();
  const host = await launch("fs", { args: [root, "--state-dir", state] });
  // A change's id begins with its time.
  const backdate = (id, minutes) => {
    const time = (Date.now() - minutes * 60_000).toString(36).padStart(9, "0");
    renameSync(join(state, "journal/done", id), join(state, "journal/done", time + id.slice(9)));
    return time + id.slice(9);
  };
  const first = await write(host, "a");
  const second = await write(host, "b");
  const expired = backdate(first, 30 * 1440 + 1);
  const kept = backdate(second, 30 * 1440 - 10);
  await expectRefusal(host, "undo", { changeId: expired }, "not_found", /too old/);
  await host.call("undo", { changeId: kept });
  expect(readFileSync(join(root, "b"), "utf8")).toBe("old");
});
