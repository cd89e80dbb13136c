import {
  chmodSync,
  linkSync,
  mkdirSync,
  readdirSync,
  rmSync,
  symlinkSync,
  writeFileSync,
} from "node:fs";
import { join } from "node:path";
import { tempFolder } from "@org/mcp-shared/testing";
import fc from "fast-check";
import { expect, test } from "vitest";
import {
  append,
  copy,
  createWorkspace,
  edit,
  folderOnOtherDevice,
  move,
  remove,
  snapshot,
  write,
} from "../testing/changes.fixture.ts";
import { readTree } from "../testing/server.fixture.ts";

/**
 * A tree in memory. A folder is a Map, a link is a string, and a file is an object that its hard
 * links share.
 */
class Model {
  constructor(root) {
    this.root = root;
  }

  /**
   * Finds the folder and the name of `path`. The only link leads outside, so no path may go through
   * a link.
   */
  place(path, makeParents) {
    const names = path.split("/");
    const name = names.pop();
    let folder = this.root;
    for (const each of names) {
      if (makeParents && !folder.has(each)) folder.set(each, new Map());
      folder = folder.get(each);
      if (!(folder instanceof Map)) throw new Error("no folder");
    }
    return [folder, name, folder.get(name)];
  }

  apply({ op, path, destination, content, edits }) {
    const [folder, name, item] = this.place(path, op === "write" || op === "append");
    if (op === "write" || op === "append") {
      if (item === undefined) return void folder.set(name, { text: content });
      if (item.text === undefined) throw new Error("no file");
      item.text = (op === "append" ? item.text : "") + content;
    } else if (op === "edit") {
      if (item.text.split(edits[0].oldText).length !== 2) throw new Error("no single match");
      item.text = item.text.replace(edits[0].oldText, edits[0].newText);
    } else {
      if (item === undefined) throw new Error("missing");
      if (destination) {
        const [there, newName, taken] = this.place(destination, true);
        if (taken !== undefined || destination.startsWith(`${path}/`)) throw new Error("taken");
        const crosses = destination.split("/")[0] !== path.split("/")[0];
        there.set(newName, op === "copy" ? unshared(item) : crosses ? structuredClone(item) : item);
      }
      if (op !== "copy") folder.delete(name);
    }
  }
}

const mapValues = (folder, change) => [...folder].map(([name, item]) => [name, change(item)]);
const unshared = (item) =>
  item instanceof Map ? new Map(mapValues(item, unshared)) : structuredClone(item);
const shown = (item) =>
  item instanceof Map ? Object.fromEntries(mapValues(item, shown)) : (item.text ?? `-> ${item}`);

test("random batches do what a model does or nothing, and undo restores the tree exactly", async () => {
  const { root, start } = createWorkspace();
  const roots = { near: root, far: folderOnOtherDevice() };
  const outside = tempFolder({ a: "SECRET" });
  const untouched = snapshot(outside);
  const host = await start(Object.values(roots));
  const now = () => snapshot(...Object.values(roots));
  const real = (path) => path?.replace(/^\w+/, (root) => roots[root]);

  function reset() {
    for (const root of Object.values(roots)) {
      for (const name of readdirSync(root)) rmSync(join(root, name), { recursive: true });
    }
    mkdirSync(real("near/d"), 0o750);
    writeFileSync(real("near/a"), "#a");
    writeFileSync(real("near/d/b"), "#b");
    chmodSync(real("near/d/b"), 0o604);
    for (const name of ["near/d/a", "near/b"]) linkSync(real("near/a"), real(name));
    symlinkSync(outside, real("near/d/l"));
    const shared = { text: "#a" };
    const folder = (entries) => new Map(Object.entries(entries));
    const d = folder({ a: shared, b: { text: "#b" }, l: outside });
    return folder({ near: folder({ a: shared, b: shared, d }), far: folder({}) });
  }

  const known = fc.constantFrom(
    "near/a",
    "near/b",
    "near/d",
    "near/d/a",
    "near/d/b",
    "near/d/l",
    "near/n",
    "far/n",
  );
  const fresh = fc.constantFrom(
    "near/n",
    "near/n/a",
    "near/d/n",
    "near/m/n",
    "far/n",
    "far/n/a",
    "near/d/l/a",
    "near/a",
  );
  const text = fc.constantFrom("", "#1", "22\n", "#long text");
  const change = fc.oneof(
    fc
      .tuple(fc.oneof(known, fresh), text, fc.constantFrom(write, append))
      .map(([path, content, op]) => op(path, content)),
    fc.tuple(known, fresh, fc.constantFrom(move, copy)).map(([from, to, op]) => op(from, to)),
    fc.oneof(
      known.map(remove),
      known.map((path) => edit(path, "#", "#e")),
    ),
  );
  const batch = fc.record({
    wanted: fc.array(change, { minLength: 2, maxLength: 9 }),
    mayFail: fc.integer({ min: 0, max: 3 }).map((n) => n === 1),
  });

  const counts = { applied: 0, refused: 0 };
  const property = fc.asyncProperty(
    fc.array(batch, { minLength: 1, maxLength: 3 }),
    async (batches) => {
      let tree = reset();
      const history = [];
      for (const { wanted, mayFail } of batches) {
        let next = tree;
        let fails = false;
        const changes = [];
        for (const each of wanted) {
          try {
            const model = new Model(structuredClone(next));
            model.apply(each);
            next = model.root;
          } catch {
            if (!mayFail) continue;
            fails = true;
          }
          changes.push({ ...each, path: real(each.path), destination: real(each.destination) });
        }
        if (changes.length === 0) continue;
        const before = now();
        if (fails) {
          const { code, text } = await host.fail("apply_changes", { changes });
          expect(`${code} ${text}`).not.toMatch(/^internal|SECRET/);
          expect(now()).toEqual(before);
          counts.refused += 1;
          continue;
        }
        await host.apply(...changes);
        expect({ near: readTree(roots.near), far: readTree(roots.far) }).toEqual(shown(next));
        history.unshift(before);
        tree = next;
        counts.applied += 1;
      }
      for (const before of history) {
        await host.call("undo");
        expect(now()).toEqual(before);
      }
      expect(snapshot(outside)).toEqual(untouched);
    },
  );
  await fc.assert(property, {
    seed: 5,
    numRuns: 120,
    endOnFailure: true,
  });
  expect(counts.applied).toBeGreaterThan(100);
  expect(counts.refused).toBeGreaterThan(15);
});
