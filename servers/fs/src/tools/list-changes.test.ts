import { truncateSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { createWorkspace, move, remove, write } from "../testing/changes.fixture.ts";

test("lists what can be undone, newest first, after a restart", async () => {
  const { root, at, start, entries } = createWorkspace({ a: "A", "d/f": "F", "e/g": "G" });
  const first = await start();
  expect((await first.call("list_changes")).text).toBe("No changes to undo");
  const before = Date.now();
  const ids = [];
  for (const change of [write("a", "1"), remove("d"), move("e", "m"), write("undone", "")]) {
    ids.unshift((await first.apply(change)).data.changeId);
  }
  await first.call("undo");
  await first.close();

  const host = await start();
  const list = async (args, server = host) =>
    (await server.call("list_changes", args)).data.changes;
  const changes = await list();
  expect(changes.map(({ changeId, paths }) => [changeId, paths])).toEqual([
    [ids[1], [at("e"), at("m")]],
    [ids[2], [at("d")]],
    [ids[3], [at("a")]],
  ]);
  for (const { time } of changes) expect(Date.parse(time)).toBeGreaterThanOrEqual(before);
  expect(await list({ path: "d/f" })).toEqual([changes[1]]);
  expect(await list({ path: "m/g" })).toEqual([changes[0]]);
  const pages = await host.pages("list_changes", { limit: 2 });
  expect(pages.flatMap(({ data }) => data.changes)).toEqual(changes);
  expect((await host.fail("list_changes", { path: ".." })).code).toBe("permission_denied");
  expect(await list({}, await start([root, "--deny", "f"]))).toEqual([changes[0], changes[2]]);

  truncateSync(join(entries("done").sort().at(-1), "change.json"), 5);
  expect((await list())[0]).toMatchObject({
    paths: [],
    problem: expect.stringContaining("damaged"),
  });
});

test("counts the paths of a large change that do not fit", async () => {
  const host = await createWorkspace().start();
  await host.apply(...Array.from({ length: 300 }, (_, index) => write(`file-${index}`, "")));
  const [{ paths, omittedPaths }] = (await host.call("list_changes")).data.changes;
  expect([paths.length + omittedPaths, omittedPaths > 0]).toEqual([300, true]);
});
