import fc from "fast-check";
import { expect, test } from "vitest";
import { indexTexts, passagesOf, queryTermsOf, rank, termsOf } from "./index.ts";

test.each([
  ["refund policies", "A purchase can be REFUNDED", true],
  ["resume", "Mon re\u0301sume\u0301", true],
  ["Straße", "STRASSE", true],
  ["office", "oﬃce", true],
  ["退款", "购买后七天内可以退款。", true],
  ["猫が好き", "猫は寝る", true],
  ["환불", "환불은 가능합니다", true],
  ["iphone", "新しいiPhoneです", true],
  ["東京", "京都", false],
  ["the refund", "the weather", false],
  ["the", "the weather", true],
])("%s in %s: %s", (query, text, isFound) => {
  expect(rank([indexTexts([text])], queryTermsOf(query), 1).length > 0).toBe(isFound);
});

test("scores are those of the BM25 formula, however the texts are grouped", () => {
  const text = fc.array(fc.constantFrom("x", "y", "z", "w"), { minLength: 1 });
  const property = fc.property(fc.array(fc.array(text)), (groups) => {
    const all = groups.flat();
    const mean = all.flat().length / all.length;
    const gain = (words, term) => {
      const holders = all.filter((other) => other.includes(term)).length;
      const count = words.filter((word) => word === term).length;
      const rarity = Math.log(1 + (all.length - holders + 0.5) / (holders + 0.5));
      return (rarity * count * 2.2) / (count + 1.2 * (0.25 + (0.75 * words.length) / mean));
    };
    const expected = all.map((words) => gain(words, "x") + gain(words, "z")).filter(Boolean);
    const indexes = groups.map((texts) => indexTexts(texts.map((words) => words.join(" "))));
    expect(rank(indexes, ["x", "z"], 5).map(({ score }) => score)).toEqual(
      expected
        .sort((a, b) => b - a)
        .slice(0, 5)
        .map((score) => expect.closeTo(score)),
    );
  });
  fc.assert(property, { seed: 1 });
});

test("passages are short and lose no word", () => {
  const line = fc.tuple(fc.constantFrom("", "# Title ", "tea time. ", "😀 "), fc.nat(200));
  const property = fc.property(fc.array(line), (shapes) => {
    const lines = shapes.map(([unit, times]) => unit.repeat(times));
    const texts = passagesOf(lines.map((text) => ({ text }))).map((passage) =>
      passage.map(({ text }) => text).join("\n"),
    );
    expect(texts.every((text) => text.length <= 600 && text.isWellFormed())).toBe(true);
    expect(texts.flatMap(termsOf)).toEqual(lines.flatMap(termsOf));
  });
  fc.assert(property, { seed: 2 });
});
