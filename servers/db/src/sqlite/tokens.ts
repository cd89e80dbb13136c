/** SQLite's tokens, as far as is needed to tell code from strings, quoted names and comments. */
const TOKEN = new RegExp(
  [
    String.raw`(?<blank>[ \t\n\f\r\uFEFF]+|--[^\n]*|/\*[^]*?(?:\*/|$))`,
    // A doubled quote reads as two tokens side by side, which ends in the same place.
    `'[^']*'?`,
    `"[^"]*"?`,
    "`[^`]*`?",
    String.raw`\[[^\]]*\]?`,
    String.raw`\?\d*`,
    String.raw`[:@]?[\w$\u0080-\uFFFF]+`,
    "[^]",
  ].join("|"),
  "g",
);

export function* tokenize(sql: string): Generator<string> {
  for (const match of sql.matchAll(TOKEN)) {
    if (match.groups?.blank === undefined) yield match[0];
  }
}
