import fc from "fast-check";
import { expect, test } from "vitest";
import { column, SEEDED } from "./column.fixture.ts";
import { readDates } from "./dates.ts";

test.for([
  ["20240131"],
  ["2024/1/31"],
  ["31-Jan-24"],
  ["Wednesday, January 31st, 2024"],
  ["２０２４年1月31日"],
  ["45322"],
  ["2024-01-31T23:30:00.000Z", "23:30:00+00:00"],
  ["2024-01-31 00:00:00+0900", "00:00:00+09:00"],
  ["1/31/24 12:05 AM", "00:05:00"],
])("reads %s", ([text, time]) => {
  expect(readDates(column(text), { serials: true })).toEqual([{ day: "2024-01-31", time }]);
});

test.for(["2023-02-29", "13/13/2024", "2024-01", "2024-01-31 25:00", "45322", "1 Foo 2024"])(
  "refuses %s",
  (text) => {
    expect(() => readDates(column(text))).toThrow(`line 2, column "c": "${text}" is not a date`);
  },
);

test("takes the order from the column, and never guesses it", () => {
  expect(readDates(column("01/02/2024", "", "13/02/2024"))[0].day).toBe("2024-02-01");
  expect(() => readDates(column("01/01/2024", "01/02/2024"))).toThrow(
    /line 3.*2024-02-01 or 2024-01-02/,
  );
  expect(() => readDates(column("24-01-31"))).toThrow("2031-01-24 or 2024-01-31");
  expect(() => readDates(column("13/02/2024", "02/13/2024"))).toThrow(
    'than "13/02/2024" on line 2',
  );
  expect(readDates(column("1/31/62"), { latestYear: 2025 })[0].day).toBe("1962-01-31");
});

test("reads back any spelling, unless no day is past the 12th", () => {
  const day = fc
    .date({ min: new Date("1970-01-01"), max: new Date("2060-01-01"), noInvalidDate: true })
    .map((date) => date.toISOString().slice(0, 10));
  const spelling = fc.constantFrom("$3/$2/$1", "$2/$3/$1", "$3.$2.$1", "$2-$3-$1");
  fc.assert(
    fc.property(fc.array(day, { minLength: 1, maxLength: 3 }), spelling, (days, pattern) => {
      const written = column(...days.map((text) => text.replace(/(.+)-(.+)-(.+)/, pattern)));
      const isClear =
        days.some((text) => text.slice(8) > "12") ||
        days.every((text) => text.slice(8) === text.slice(5, 7));
      if (isClear) expect(readDates(written).map((date) => date.day)).toEqual(days);
      else expect(() => readDates(written)).toThrow("could be");
    }),
    SEEDED,
  );
});
