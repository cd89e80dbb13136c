import { expect, test } from "vitest";
import { createWorkspace, move, snapshot, write } from "../../testing/changes.fixture.ts";
import { emptyFiles } from "../../testing/server.fixture.ts";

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
      // The next start finishes a rollback that shutdown had no time for.
      const next = await start();
      expect(snapshot(root)).toEqual(before);
      return next;
    };

    const original = snapshot(root);
    await (await expectStopped("apply_changes", { changes: BATCHES[kind] })).apply(
      ...BATCHES[kind],
    );
    await (await expectStopped("undo", {})).call("undo");
    expect(snapshot(root)).toEqual(original);
  },
);
