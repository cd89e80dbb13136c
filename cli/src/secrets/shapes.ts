import { MASK } from "@org/mcp-shared/secrets";

/** How the name of a secret ends. A bare "key" is far more often a table's or a map's. */
const SECRET_WORD =
  "(?:pass(?:word|wd|phrase)|[_;-](?:pwd|pass)|secret|(?<!progress|page[_-]?)token|credential|cookie|authorization|(?:api|access|secret|private|signing|encryption|license)[_-]?key(?:_base)?)";
/** Among data these count only in capitals, as a variable is spelt: `customer_key` is a column. */
const VARIABLE_WORD = "(?<!PRIMARY|FOREIGN|COLUMN|SORT|PARTITION)_(?:KEY|PAT|DSN)";

const SECRET_NAME = new RegExp(
  `(?:${SECRET_WORD}|^pwd|^pass|(?:secret|credential|password|api[_-]?key)s)$`,
  "i",
);
const VARIABLE_NAME = new RegExp(`${VARIABLE_WORD}$`);

export function isSecretField(name: string): boolean {
  return SECRET_NAME.test(name) || VARIABLE_NAME.test(name);
}

/** For a variable or a flag. */
export function isSecretSetting(name: string): boolean {
  return name !== "PWD" && isSecretField(name.toUpperCase().replaceAll("-", "_"));
}

const SIGN = String.raw`\\?["']?[ \t]{0,64}[:=][ \t]{0,64}`;
const QUOTED_VALUE = String.raw`(\\?["'])(?:(?!\2)(?:\\.|[^\n\\])){1,16384}`;
const BARE_VALUE = String.raw`(?:Basic |Bearer |Token )?[^\s"'&{\[\\][^\s"'&]*`;
const VALUE = `(?:${QUOTED_VALUE}|${BARE_VALUE})`;
/** `API_KEY=…` or `"password": "…"` inside a text, such as a file that a tool has read. */
const ASSIGNMENT = new RegExp(`(${SECRET_WORD}${SIGN})${VALUE}`, "gi");

/** In each, what the first two groups hold is kept, and the rest is the secret. */
const SHAPES = [
  /(-----BEGIN [A-Z ]{0,32}PRIVATE KEY(?: BLOCK)?-----)()[^-]*(?:-(?!----)[^-]*){0,1000}/g,
  // A setting on a line of its own, whose value may hold spaces.
  new RegExp(
    String.raw`(^[ \t]{0,64}(?:export )?[\w.-]{0,64}${SECRET_WORD}${SIGN})()[^\s"'{\[\\].*`,
    "gim",
  ),
  /((?:cookie|authorization): )()[^\s"'{[\\][^\r\n"']*/gi,
  ASSIGNMENT,
  new RegExp(`(${VARIABLE_WORD}${SIGN})${VALUE}`, "g"),
  new RegExp(String.raw`(--[\w-]{0,64}${SECRET_WORD} )(?!-)${VALUE}`, "gi"),
  new RegExp(String.raw`(<[\w:.-]{0,64}${SECRET_WORD}>)()[^<\n]+(?=</)`, "gi"),
  // A token in place of a user, as git takes it.
  /(https?:\/\/)()[\w-]{20,256}(?=@)/g,
];
/** Every shape holds one of these, and most texts hold none. */
const HINT = /pass|pwd|secret|token|credential|cookie|authorization|key|_pat|_dsn|:\/\//i;

/** Masks what the text around it shows to be a secret. */
export function maskShapes(text: string): string {
  if (!HINT.test(text)) return text;
  return SHAPES.reduce((masked, shape) => masked.replace(shape, `$1$2${MASK}`), text);
}

/** The values that a text assigns to the names of secrets. */
export function assignedSecrets(text: string): string[] {
  return [...text.matchAll(ASSIGNMENT)].map(([match, name = "", quote = ""]) =>
    match.slice(name.length + quote.length).replace(/^\w+ /, ""),
  );
}
