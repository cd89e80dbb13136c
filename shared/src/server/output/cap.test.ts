import fc from "fast-check";
import { expect, test } from "vitest";
import { startFixture, startRaw } from "../../testing/fixtures/start.fixture.ts";
import { MAX_MEDIA_BYTES } from "./attachments.ts";
import { capPage } from "./cap.ts";
import { page, textPage } from "./page.ts";

const sizeOf = ({ text, data }) => Math.max(text.length, JSON.stringify(data).length);

test("each form of a cut result stands alone, and the pages add up", async () => {
  const host = await startFixture();
  const pages = await host.pages("numbers", { total: "30000" });
  expect(pages.flatMap(({ data }) => data.numbers)).toEqual(
    Array.from({ length: 30_000 }, (_, i) => i),
  );
  for (const page of pages.slice(0, -1)) {
    expect(sizeOf(page)).toBeGreaterThan(39_900);
    expect(sizeOf(page)).toBeLessThanOrEqual(40_000);
    expect(page.data.truncated).toBe(true);
    expect(page.text).toContain(`To continue, call again with ${JSON.stringify(page.data.next)}`);
  }
  expect(Object.keys(pages.at(-1).data)).toEqual(["numbers"]);
});

test("long arguments still continue a result", async () => {
  const pages = await (await startFixture()).pages("numbers", {
    total: 10_000,
    note: "x".repeat(15_000),
  });
  expect(pages.flatMap(({ data }) => data.numbers)).toHaveLength(10_000);
  expect(pages[0].text).not.toContain("xxx");
});

test("very long arguments are not repeated", async () => {
  const host = await startFixture({ args: ["--max-output", "500"] });
  const page = await host.call("numbers", { total: 1000, note: "x".repeat(1000) });
  expect(sizeOf(page)).toBeLessThanOrEqual(500);
  expect(page.data.notice).toContain(
    `these arguments changed: {"offset":${page.data.numbers.length}}`,
  );
});

test("a result that is no page is cut at its longest field", async () => {
  const page = await (await startFixture()).call("unpaged");
  expect(sizeOf(page)).toBeLessThanOrEqual(40_000);
  expect(page.data).toMatchObject({
    title: "kept",
    truncated: true,
    lines: expect.arrayContaining(["line"]),
  });
  expect(page.text).toContain("This result is cut short. Ask for less");
});

test("a write whose result cannot fit does not invite a repeat", async () => {
  expect((await (await startFixture()).fail("bulky_write")).hint).toBe(
    "The call itself succeeded, so do not repeat it.",
  );
});

test("any text comes back whole over its pages, with no character split", () => {
  const texts = fc.string({
    unit: fc.constantFrom("a", "\n", '"', "😀", "\u0001"),
    maxLength: 3000,
    size: "max",
  });
  fc.assert(
    fc.property(texts, fc.integer({ min: 500, max: 900 }), (text, maxCharacters) => {
      const render = (content) => ({ text: content, structured: { content } });
      let read = "";
      do {
        const body = textPage(text.slice(read.length), {
          result: (kept) => kept,
          next: () => ({ from: 1 }),
        });
        const { structured } = capPage(body, { render, args: {}, maxCharacters });
        expect(JSON.stringify(structured).length).toBeLessThanOrEqual(maxCharacters);
        expect(structured.content.isWellFormed()).toBe(true);
        read += structured.content;
      } while (read.length < text.length);
      expect(read).toBe(text);
    }),
    { seed: 20260101 },
  );
});

/** Caps a page at 40,000 characters, and counts how often it is rendered. */
function capAndCount(body) {
  let renders = 0;
  const render = (kept) => {
    renders += 1;
    return { text: String(kept), structured: { kept } };
  };
  const { text, structured } = capPage(body, { render, args: {}, maxCharacters: 40_000 });
  return { renders, kept: structured.kept, size: sizeOf({ text, data: structured }) };
}

const KEEP = { result: (kept) => kept, next: (kept) => ({ offset: kept.length }) };
const times = (length, make) => Array.from({ length }, (_, index) => make(index));

test.for(
  Object.entries({
    numbers: page(times(100_000, Number), KEEP),
    "rows of any size": page(
      times(5000, (i) => [i, "x".repeat((i * 7919) % 300)]),
      KEEP,
    ),
    "a few large items": page(
      times(50, () => "x".repeat(7000)),
      KEEP,
    ),
    "small items before a huge one": page([...times(1000, String), "x".repeat(1e6), "y"], KEEP),
    "short lines": textPage("a short line\n".repeat(1e5), KEEP),
    "long lines": textPage(`${"x".repeat(3000)}\n`.repeat(100), KEEP),
    "one line": textPage('"quoted" '.repeat(1e5), KEEP),
  }),
)("cutting %s takes at most four renders", ([, body]) => {
  const { renders, size } = capAndCount(body);
  expect(size).toBeLessThanOrEqual(40_000);
  expect(renders).toBeLessThanOrEqual(4);
});

test("a cut page is nearly full, or else has every item that fits, however wrong the estimates are", () => {
  const sizes = fc.array(fc.oneof(fc.nat(20), fc.nat(9000)), {
    minLength: 1,
    maxLength: 300,
    size: "max",
  });
  fc.assert(
    fc.property(sizes, (sizes) => {
      // The items are numbers, so their weight says nothing about the text that they become.
      const result = (kept) => kept.map((size) => "x".repeat(size));
      const { kept, size } = capAndCount(page(sizes, { result }));
      expect(size).toBeLessThanOrEqual(40_000);
      if (kept.length === sizes.length || size > 36_000) return;
      expect(size + sizes[kept.length] + '"",'.length).toBeGreaterThan(40_000);
    }),
    { seed: 14 },
  );
});

test("media is sent whole up to its limit, and refused past it", async () => {
  const host = await startFixture({ client: "sdk-v1" });
  const { content, data } = await host.call("media", {
    mimeType: "image/png",
    size: MAX_MEDIA_BYTES,
  });
  expect(Buffer.from(content[0].data, "base64")).toHaveLength(MAX_MEDIA_BYTES);
  expect(data.content[0].type).toBe("image");
  expect(
    (await host.fail("media", { mimeType: "image/png", size: MAX_MEDIA_BYTES + 1 })).code,
  ).toBe("too_large");
});

test.for([
  ["2024-11-05", "resource"],
  ["2025-03-26", "audio"],
])("on %s a sound is a block of type %s", async ([revision, type]) => {
  const raw = startRaw();
  await raw.initialize(revision);
  const { result } = await raw.request("tools/call", {
    name: "media",
    arguments: { mimeType: "audio/wav", size: 4 },
  });
  expect(result.content[0].type).toBe(type);
});
