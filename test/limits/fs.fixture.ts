import { linkSync, mkdirSync, truncateSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect } from "vitest";

export { serveFiles } from "../../servers/fs/src/testing/server.fixture.ts";

/** The call fails as stated, and the server answers the next one. */
export async function expectRefusal(host, tool, args, code, cause) {
  expect(await host.fail(tool, args)).toMatchObject({
    code,
    message: expect.stringMatching(cause),
  });
  expect((await host.call("list_allowed_directories")).text).toContain("Allowed directories:");
}

/** A file of `size` bytes, of which only `start` takes room on the disk. */
export function writeSparse(path, size, start = "") {
  writeFileSync(path, start);
  truncateSync(path, size);
}

/** `count` files, 1,000 to a subfolder. With `linked`, those of a subfolder are one file's names. */
export function fillFolder(folder, count, { text = "", linked = false } = {}) {
  for (let index = 0; index < count; index++) {
    const parent = join(folder, `d${Math.floor(index / 1000)}`);
    const place = index % 1000;
    if (place === 0) mkdirSync(parent, { recursive: true });
    if (linked && place > 0) linkSync(join(parent, "0.txt"), join(parent, `${place}.txt`));
    else writeFileSync(join(parent, `${place}.txt`), text);
  }
}
