import { stemmer } from "stemmer";

/** Scripts that put no space between words, or that join particles to them. */
const UNSPACED =
  "\\p{sc=Han}\\p{sc=Hiragana}\\p{sc=Katakana}ー\\p{sc=Hangul}\\p{sc=Thai}\\p{sc=Lao}\\p{sc=Khmer}\\p{sc=Myanmar}";
/** The bound keeps a giant word, such as encoded data, from costing more than its length. */
const TOKEN = new RegExp(
  `([${UNSPACED}]{1,1000})|(?:(?![${UNSPACED}])[\\p{L}\\p{N}\\p{M}]){1,64}`,
  "gu",
);
/** Accents, Hebrew and Arabic vowel signs and the soft hyphen. Other scripts' marks are letters. */
const DISPENSABLE = /[\u0300-\u036f]|[\u05b0-\u05bc]|[\u064b-\u0652]|\u00ad/g;
const PLAIN_LETTERS: Record<string, string> = {
  ß: "ss",
  æ: "ae",
  œ: "oe",
  ø: "o",
  ł: "l",
  đ: "d",
  ı: "i",
  ς: "σ",
};
const SPECIAL_LETTER = new RegExp(`[${Object.keys(PLAIN_LETTERS).join("")}]`, "g");
const STOP_WORDS = new Set(
  (
    "a an and are as at be by can do does for from how i in is it my of on or our s that the this " +
    "to was we what when where which who why with"
  ).split(" "),
);
const MAX_REMEMBERED_STEMS = 50_000;

const stems = new Map<string, string>();

/**
 * The terms under which `text` can be found: stemmed words, and in unspaced scripts each character
 * and each pair, so that a word is found wherever a dictionary would have put its edges.
 */
export function termsOf(text: string): string[] {
  const terms: string[] = [];
  for (const [word, run] of fold(text).matchAll(TOKEN)) {
    if (run) terms.push(...run, ...pairsOf(run));
    else terms.push(stemOf(word));
  }
  return terms;
}

/** The distinct terms to look for. Words like "the" count only if there are no others. */
export function queryTermsOf(query: string): string[] {
  const tokens = [...fold(query).matchAll(TOKEN)];
  const telling = tokens.filter(([word]) => !STOP_WORDS.has(word));
  const terms = (telling.length > 0 ? telling : tokens).flatMap(([word, run]) =>
    run ? [...pairsOf(run), ...oneCharacterWordsOf(run)] : [stemOf(word)],
  );
  return [...new Set(terms)];
}

function fold(text: string): string {
  return text
    .normalize("NFKD")
    .toLowerCase()
    .replace(DISPENSABLE, "")
    .replace(SPECIAL_LETTER, (letter) => PLAIN_LETTERS[letter] ?? letter)
    .normalize("NFC");
}

function stemOf(word: string): string {
  const known = stems.get(word);
  if (known) return known;
  if (stems.size >= MAX_REMEMBERED_STEMS) stems.clear();
  const stem = stemmer(word);
  stems.set(word, stem);
  return stem;
}

function pairsOf(run: string): string[] {
  const characters = [...run];
  return characters.slice(1).map((second, index) => characters[index] + second);
}

/** A lone kana among other words is a particle, which would match nearly anything. */
function oneCharacterWordsOf(run: string): string[] {
  return [...new Intl.Segmenter("zh", { granularity: "word" }).segment(run)]
    .map(({ segment }) => segment)
    .filter((word) => [...word].length === 1 && (word === run || /\p{sc=Han}/u.test(word)));
}
