import { expect, test } from "vitest";
import { start } from "../testing/market.fixture.ts";

test("lists, completes and reads the symbols of the CSV folder", async () => {
  const prices = "Date,Close\n2024-01-16,5";
  const { host } = await start({ files: { "acme.csv": prices, "^IDX.csv": prices, "a.md": "" } });
  const { resources } = await host.client.listResources();
  expect(resources.map(({ uri }) => uri).filter((uri) => uri.startsWith("stock:"))).toEqual([
    "stock://quote/ACME",
    "stock://quote/%5EIDX",
  ]);
  expect(await host.complete("stock://quote/{symbol}", "symbol", "ac")).toEqual(["ACME"]);
  expect(JSON.parse(await host.read("stock://quote/%5EIDX"))).toMatchObject({
    price: 5,
    file: "^IDX.csv",
  });
  await expect(host.read("stock://quote/..%2Facme")).rejects.toThrow("not a symbol");
});
