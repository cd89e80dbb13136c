import { once } from "node:events";
import { readFileSync, renameSync, writeFileSync } from "node:fs";
import { createServer } from "node:http";
import { join } from "node:path";
import Database from "better-sqlite3";
import { ROOT } from "../workspace/index.ts";

const SAMPLES = join(ROOT, "samples");

export const SAMPLE_PRICES: string = join(SAMPLES, "prices");

/** Builds the sample database in a lasting place, because the printed host config names it. */
export function buildSampleDatabase(): string {
  const path = join(SAMPLES, "shop.db");
  const database = new Database(":memory:").exec(readFileSync(join(SAMPLES, "shop.sql"), "utf8"));
  // The file is replaced by a rename, because a host may be reading the old one.
  writeFileSync(`${path}.${process.pid}`, database.serialize());
  renameSync(`${path}.${process.pid}`, path);
  database.close();
  return path;
}

/** Serves the sample page on loopback for as long as this process runs. Returns its address. */
export async function serveSamplePage(): Promise<URL> {
  const server = createServer((request, response) => {
    if (request.url !== "/tea") {
      response.writeHead(404).end();
    } else {
      response
        .writeHead(200, { "content-type": "text/html" })
        .end(readFileSync(join(SAMPLES, "page.html")));
    }
  });
  await once(server.listen(0, "127.0.0.1").unref(), "listening");
  const address = server.address();
  return new URL(`http://127.0.0.1:${typeof address === "object" && address?.port}/tea`);
}
