import { chmodSync, chownSync, linkSync, statSync, symlinkSync } from "node:fs";
import { join } from "node:path";
import { tempFolder } from "@org/mcp-shared/testing";
import { expect, onTestFinished, test } from "vitest";
import { launchUnprivileged, readTree, serveFiles } from "../../testing/server.fixture.ts";

const edits = [{ oldText: "old", newText: "newer" }];

test("keeps mode, owner and links, and respects a read-only file", async () => {
  const long = "n".repeat(255);
  const { host, at, textOf } = await serveFiles({
    owned: "old",
    h1: "old",
    target: "old",
    locked: "old",
    [long]: "old",
  });
  if (process.getuid() === 0) chownSync(at("owned"), 1234, 4321);
  chmodSync(at("owned"), 0o2750);
  chmodSync(at("locked"), 0o444);
  linkSync(at("h1"), at("h2"));
  symlinkSync("target", at("link"));
  const { mode, uid, gid, ino } = statSync(at("owned"));

  for (const path of ["owned", "h1", "link", long]) await host.call("edit_file", { path, edits });
  expect(statSync(at("owned"))).toMatchObject({ mode, uid, gid });
  expect(statSync(at("owned")).ino).not.toBe(ino);
  expect(["owned", "h2", "target", long].map(textOf)).toEqual(Array(4).fill("newer"));
  await host.call("write_file", { path: "h2", content: "x" });
  expect(textOf("h1")).toBe("x");
  expect((await host.fail("edit_file", { path: "locked", edits })).code).toBe("permission_denied");
  expect((await host.fail("write_file", { path: "locked", content: "" })).code).toBe(
    "permission_denied",
  );
});

test("writes in place where the folder or the owner rules out a rename", async () => {
  const root = tempFolder({ "shut/f": "old", "open/f": "old" });
  const host = await launchUnprivileged(root);
  for (const [folder, mode] of [
    ["shut", 0o555],
    ["open", 0o777],
  ]) {
    const path = join(root, folder, "f");
    chmodSync(path, 0o666);
    chmodSync(join(root, folder), mode);
    onTestFinished(() => chmodSync(join(root, folder), 0o755));
    await host.call("edit_file", { path, edits });
    expect(statSync(path).uid).toBe(process.getuid());
  }
  expect(readTree(root)).toEqual({ shut: { f: "newer" }, open: { f: "newer" } });
});
