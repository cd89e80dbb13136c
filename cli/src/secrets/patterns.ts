import { MASK } from "@org/mcp-shared/secrets";

/**
 * The endings of the names of secrets. A bare "key" is not one: it is usually a table's or map's.
 */
const SECRET_WORD =
  "(?:pass(?:word|wd|phrase)|[_;-](?:pwd|pass)|secret|(?<!progress|page[_-]?)token|credential|cookie|authorization|(?:api|access|secret|private|signing|encryption|license)[_-]?key(?:_base)?)";
/**
 * These endings count only in capitals, as in a variable's name, since `customer_key` is a column.
 */
const VARIABLE_WORD = "(?<!PRIMARY|FOREIGN|COLUMN|SORT|PARTITION)_(?:KEY|PAT|DSN)";

const SECRET_NAME = new RegExp(
  `(?:${SECRET_WORD}|^pwd|^pass|(?:secret|credential|password|api[_-]?key)s)$`,
  "i",
);
const VARIABLE_NAME = new RegExp(`${VARIABLE_WORD}$`);

export function isSecretField(name: string): boolean {
  return SECRET_NAME.test(name) || VARIABLE_NAME.test(name);
}

/** Tests the name of an environment variable or a flag, in any letter case. */
export function isSecretSetting(name: string): boolean {
  return name !== "PWD" && isSecretField(name.toUpperCase().replaceAll("-", "_"));
}

const ASSIGNMENT_OPERATOR = String.raw`\\?["']?[ \t]{0,64}[:=][ \t]{0,64}`;
const QUOTED_VALUE = String.raw`(\\?["'])(?:(?!\2)(?:\\.|[^\n\\])){1,16384}`;
const BARE_VALUE = String.raw`(?:Basic |Bearer |Token )?[^\s"'&{\[\\][^\s"'&]*`;
const VALUE = `(?:${QUOTED_VALUE}|${BARE_VALUE})`;
/** Matches `API_KEY=…` or `"password": "…"` inside a text, such as a file that a tool has read. */
const ASSIGNMENT = new RegExp(`(${SECRET_WORD}${ASSIGNMENT_OPERATOR})${VALUE}`, "gi");

/** In each pattern, the first two groups are kept, and the rest of the match is the secret. */
const PATTERNS = [
  /(-----BEGIN [A-Z ]{0,32}PRIVATE KEY(?: BLOCK)?-----)()[^-]*(?:-(?!----)[^-]*){0,1000}/g,
  // A setting on a line of its own, whose value may hold spaces.
  new RegExp(
    String.raw`(^[ \t]{0,64}(?:export )?[\w.-]{0,64}${SECRET_WORD}${ASSIGNMENT_OPERATOR})()[^\s"'{\[\\].*`,
    "gim",
  ),
  /((?:cookie|authorization): )()[^\s"'{[\\][^\r\n"']*/gi,
  ASSIGNMENT,
  new RegExp(`(${VARIABLE_WORD}${ASSIGNMENT_OPERATOR})${VALUE}`, "g"),
  new RegExp(String.raw`(--[\w-]{0,64}${SECRET_WORD} )(?!-)${VALUE}`, "gi"),
  new RegExp(String.raw`(<[\w:.-]{0,64}${SECRET_WORD}>)()[^<\n]+(?=</)`, "gi"),
  // A token in place of the user name in a URL, as git accepts it.
  /(https?:\/\/)()[\w-]{20,256}(?=@)/g,
];
/**
 * A quick test before the slow patterns. Every pattern needs one of these words; most texts have
 * none.
 */
const PREFILTER = /pass|pwd|secret|token|credential|cookie|authorization|key|_pat|_dsn|:\/\//i;

/** Masks the values that the surrounding text marks as secrets. */
export function maskPatterns(text: string): string {
  if (!PREFILTER.test(text)) return text;
  return PATTERNS.reduce((masked, pattern) => masked.replace(pattern, `$1$2${MASK}`), text);
}

/** Returns the values that a text assigns to the names of secrets. */
export function assignedSecrets(text: string): string[] {
  return [...text.matchAll(ASSIGNMENT)].map(([match, name = "", quote = ""]) =>
    match.slice(name.length + quote.length).replace(/^\w+ /, ""),
  );
}
