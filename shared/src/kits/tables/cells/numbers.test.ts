import fc from "fast-check";
import { expect, test } from "vitest";
import { ToolError } from "../../../util/errors.ts";
import { column, SEEDED } from "./column.fixture.ts";
import { detectDecimalMark, readNumbers } from "./numbers.ts";

test.for([
  ["$1,234.50", 1234.5],
  ["-$5.25", -5.25],
  ["($5.25)", -5.25],
  ["5,25-", -5.25],
  ["1.234,5 €", 1234.5],
  ["USD 12", 12],
  ["32.94M", 32_940_000],
  ["3,12696E+07", 31_269_600],
  ["0,125", 0.125],
  [".5", 0.5],
  ["１６７．５０", 167.5],
  ["#N/A", undefined],
])("reads %s", ([text, value]) => {
  expect(readNumbers(column(text))).toEqual([value]);
});

test.for(["1,2,3", "12 34", "0x10", "1e999", "5%", "--5", ".", "1.2.2024"])(
  "refuses %s",
  (text) => {
    expect(() => readNumbers(column(text))).toThrow(
      `line 2, column "c": "${text}" is not a number`,
    );
  },
);

test("takes the decimal mark from the column, then from the fallback, and never guesses", () => {
  expect(readNumbers(column("1.234", "2,5"), ".")).toEqual([1234, 2.5]);
  expect(readNumbers(column("1.234"), ".")).toEqual([1.234]);
  expect(() => readNumbers(column("7", "1,234"))).toThrow(/line 3.*could be 1234 or 1.234/);
  expect(() => readNumbers(column("1.5", "2,5"))).toThrow('than "1.5" on line 2');
  expect([["x", "2,5"], ["1.5", "2,5"], ["1.234"]].map(detectDecimalMark)).toEqual([
    ",",
    undefined,
    undefined,
  ]);
});

test("reads back what any locale writes", () => {
  const locale = fc.constantFrom("en-US", "de-DE", "fr-FR", "de-CH", "en-IN", "sv-SE");
  const cents = fc.array(fc.integer(), { minLength: 1 });
  fc.assert(
    fc.property(locale, cents, (name, amounts) => {
      const { format } = new Intl.NumberFormat(name, { minimumFractionDigits: 2 });
      const values = amounts.map((amount) => amount / 100);
      expect(readNumbers(column(...values.map(format)))).toEqual(values);
    }),
    SEEDED,
  );
});

test("gives a finite number, no value or a clear error for any text", () => {
  fc.assert(
    fc.property(fc.string({ unit: fc.constantFrom(..."0123456789.,-+e()$ M") }), (text) => {
      let outcome: unknown;
      try {
        outcome = readNumbers(column(text))[0] ?? 0;
      } catch (error) {
        outcome = error;
      }
      expect(outcome instanceof ToolError || Number.isFinite(outcome)).toBe(true);
    }),
    SEEDED,
  );
});
