const ROMAN = Object.entries({
  m: 1000,
  cm: 900,
  d: 500,
  cd: 400,
  c: 100,
  xc: 90,
  l: 50,
  xl: 40,
  x: 10,
  ix: 9,
  v: 5,
  iv: 4,
  i: 1,
});
/** Letters and Roman numerals grow with the number, so larger numbers are written in digits. */
const MAX_SPELLED = 3999;

/**
 * Writes the number of a list item. `numerals` names a way to count by its first numeral, as in HTML
 * and OpenDocument: "01", "a", "A", "i" or "I". Any other value gives digits.
 */
export function formatNumeral(number: number, numerals: string | undefined): string {
  if (numerals === "01") return String(number).padStart(2, "0");
  if (number < 1 || number > MAX_SPELLED || !numerals || !/^[ai]$/i.test(numerals)) {
    return String(number);
  }
  const text = numerals.toLowerCase() === "a" ? toLetters(number) : toRoman(number);
  return numerals === numerals.toLowerCase() ? text : text.toUpperCase();
}

/** Word and PowerPoint go on with aa, bb and cc after z. */
function toLetters(number: number): string {
  return String.fromCharCode(97 + ((number - 1) % 26)).repeat(Math.ceil(number / 26));
}

function toRoman(number: number): string {
  let rest = number;
  let text = "";
  for (const [letters, value] of ROMAN) {
    text += letters.repeat(Math.floor(rest / value));
    rest %= value;
  }
  return text;
}
