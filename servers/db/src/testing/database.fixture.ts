import { execFileSync } from "node:child_process";
import { join } from "node:path";
import { launch, tempFolder } from "@org/mcp-shared/testing";
import Database from "better-sqlite3";

const SHOP = `
  CREATE TABLE customers (id INTEGER PRIMARY KEY, name TEXT NOT NULL, email TEXT UNIQUE, tier TEXT DEFAULT 'basic');
  CREATE TABLE orders (id INTEGER PRIMARY KEY, customer_id INTEGER REFERENCES customers, total REAL);
  CREATE INDEX orders_by_customer ON orders (customer_id, abs(total));
  CREATE VIEW big_orders AS SELECT * FROM orders WHERE total > 50;
  INSERT INTO customers (name) VALUES ('First'), ('Second');
  INSERT INTO orders VALUES (1, 1, 20.5), (2, 1, 99), (3, 2, NULL);
`;

export const ENDLESS = "WITH RECURSIVE c(x) AS (SELECT 1 UNION ALL SELECT x + 1 FROM c)";

export function createDatabase(sql = SHOP, name = "shop.db") {
  const path = join(tempFolder(), name);
  new Database(path).exec(sql).close();
  return path;
}

export async function openShop(...args) {
  const path = createDatabase();
  return { path, host: await launch("db", { args: [path, ...args] }) };
}

/** Lists the live processes, each with its id and its parent's id. */
export function processes() {
  return execFileSync("ps", ["-A", "-o", "pid=,ppid=,stat="], { encoding: "utf8" })
    .trim()
    .split("\n")
    .map((line) => line.trim().split(/\s+/))
    .filter(([, , state]) => !state.startsWith("Z"))
    .map(([pid, parent]) => ({ pid: Number(pid), parent: Number(parent) }));
}

export function childrenOf(host) {
  return processes()
    .filter(({ parent }) => parent === host.pid)
    .map(({ pid }) => pid);
}
