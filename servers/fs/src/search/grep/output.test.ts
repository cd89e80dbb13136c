import fc from "fast-check";
import { expect, test } from "vitest";
import { UTF8 } from "../../read/text/codec.ts";
import { decodeLine, LineParser } from "./output.ts";

const OUTPUT = [
  "./a\n\nb\x001:1:one\r\n2-two\n./a\n\nb: WARNING: stopped searching binary file\n\n",
  "./unwanted\x001:1:no\n\r\n",
  `./c\x007:2001:${"x".repeat(2000)}hit${"y".repeat(2000)}\n9:301:${"x".repeat(300)}hit\n`,
].join("");

test("the output means the same wherever its chunks end", () => {
  const property = fc.property(
    fc.array(fc.integer({ min: 1, max: 90 }), { minLength: 1 }),
    (sizes) => {
      const seen = [];
      const parser = new LineParser((name) =>
        name === "./unwanted"
          ? undefined
          : {
              line: ({ number, isMatch, read }) =>
                seen.push([number, isMatch, decodeLine(read(), UTF8)]),
              end: () => seen.push(name),
            },
      );
      for (let at = 0, turn = 0; at < OUTPUT.length; turn++) {
        const end = at + sizes[turn % sizes.length];
        parser.write(OUTPUT.slice(at, end));
        at = end;
      }
      parser.end();
      expect(seen).toEqual([
        [1, true, "one"],
        [2, false, "two"],
        "./a\n\nb",
        [7, true, `…${"x".repeat(150)}hit${"y".repeat(347)}…`],
        [9, true, `${"x".repeat(300)}hit`],
        "./c",
      ]);
    },
  );
  fc.assert(property, { seed: 4, examples: [[[1]], [[9999]]] });
});
