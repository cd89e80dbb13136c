import { rmSync, writeFileSync } from "node:fs";
import { expect, test } from "vitest";
import { createWorkspace, move, remove, snapshot, write } from "../../testing/changes.fixture.ts";
import { emptyFiles, readTree } from "../../testing/server.fixture.ts";

const FILES = emptyFiles(1000, (index) => `f${index}`);
const BATCHES = {
  writes: Object.keys(FILES).map((name) => write(name, "new")),
  moves: Object.keys(FILES).map((name) => move(name, `moved-${name}`)),
};

// SIGTERM aborts the call's signal just as a timeout or a cancellation does, but at a chosen step.
test.for(Object.keys(BATCHES))(
  "%s that are stopped between steps are rolled back whole",
  async (kind) => {
    const { root, start } = createWorkspace(FILES);
    const expectStopped = async (tool, args) => {
      const host = await start();
      const before = snapshot(root);
      host.signalAt("SIGTERM", 5);
      expect((await host.fail(tool, args)).code).toBe("timeout");
      await expect.poll(() => host.pid).toBeNull();
      expect(snapshot(root)).toEqual(before);
      return start();
    };

    const original = snapshot(root);
    await (await expectStopped("apply_changes", { changes: BATCHES[kind] })).apply(
      ...BATCHES[kind],
    );
    await (await expectStopped("undo", {})).call("undo");
    expect(snapshot(root)).toEqual(original);
  },
);

test("a shutdown waits for a rollback that takes seconds", async () => {
  const { root, start, entries } = createWorkspace(FILES);
  const before = snapshot(root);
  const host = await start();
  host.signalAt("SIGTERM", 600, root, { delayAfterMs: 5 });
  expect((await host.fail("apply_changes", { changes: BATCHES.writes })).code).toBe("timeout");
  await expect.poll(() => host.pid, { timeout: 40_000 }).toBeNull();
  expect([snapshot(root), entries("running")]).toEqual([before, []]);
});

test.for(["finished", "rolled back"])(
  "a batch whose state directory is deleted is %s whole",
  async (ending) => {
    const { root, state, at, start } = createWorkspace({ a: "A", b: "B", c: "C" });
    const host = await start();
    host.signalAt("SIGSTOP", 3);
    const args = { changes: [write("a", "1"), remove("b"), write("c", "3")] };
    const call =
      ending === "finished" ? host.call("apply_changes", args) : host.fail("apply_changes", args);
    await expect.poll(host.wasSignalled).toBe(true);
    rmSync(state, { recursive: true });
    if (ending === "rolled back") writeFileSync(at("c"), "theirs");
    process.kill(host.pid, "SIGCONT");
    const result = await call;
    if (ending === "finished") {
      expect(readTree(root)).toEqual({ a: "1", c: "3" });
      expect(result.data.changeId).toBeUndefined();
      expect(result.text).toContain("was deleted during the change, so it cannot be undone");
    } else expect(readTree(root)).toEqual({ a: "A", b: "B", c: "theirs" });
  },
);
