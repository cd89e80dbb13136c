import { isObject } from "@org/mcp-shared/json";
import { Secrets } from "@org/mcp-shared/secrets";

const MASK = "[redacted]";

/** How the name of a secret ends. A bare "key" is far more often a table's or a map's. */
const SECRET_WORD =
  "(?:pass(?:word|wd|phrase)|[_-](?:pwd|pass)|secret|(?<!progress|page[_-]?)token|credential|cookie|authorization|(?:api|access|secret|private|signing|encryption|license)[_-]?key)";
const SECRET_NAME = new RegExp(
  `(?:${SECRET_WORD}|^pwd|^pass|(?:secret|credential|password|api[_-]?key)s)$`,
  "i",
);
const SECRET_VARIABLE = /_(key|pat|dsn)$/i;
const ASSIGNED_NAME = String.raw`${SECRET_WORD}\\?["']?[ \t]{0,8}[:=][ \t]{0,8}`;
const QUOTED_VALUE = String.raw`(\\?["'])(?:(?!\2)(?:\\.|[^\n\\])){1,16384}`;
const BARE_VALUE = String.raw`(?:Basic |Bearer )?[^\s"'&{\[\\][^\s"'&]*`;
/** `API_KEY=…` or `"password": "…"` inside a text, such as a file that a tool has read. */
const ASSIGNMENT = new RegExp(`(${ASSIGNED_NAME})(?:${QUOTED_VALUE}|${BARE_VALUE})`, "gi");
const PRIVATE_KEY = /(-----BEGIN [A-Z ]{0,32}PRIVATE KEY-----)[^-]+/g;

/** A shorter value is masked where it is named, but would turn up by chance all over the log. */
const SHORTEST_SETTING = 4;
const LONGEST_LEARNED = 4096;
const MAX_LEARNED = 100;

/** Removes secrets from what is logged. What is forwarded never passes through here. */
export class Masker {
  readonly #settings = new Secrets();
  /** Passwords of URLs and values of fields, which are masked elsewhere only if they are long. */
  readonly #likely = new Secrets();
  readonly #learned = new Set<string>();

  /** `words` are the server's command line, or its URL. */
  constructor(env: NodeJS.ProcessEnv, words: string[]) {
    for (const [name, value = ""] of Object.entries(env)) {
      this.#likely.addUrlPasswords(value);
      const isSecret = SECRET_NAME.test(name) || SECRET_VARIABLE.test(name);
      if (isSecret && name !== "PWD") this.#addSetting(value);
    }
    words.forEach((word, index) => {
      this.#likely.addUrlPasswords(word);
      if (word.startsWith("-") && SECRET_NAME.test(word)) this.#addSetting(words[index + 1] ?? "");
      for (const [match, name = "", quote = ""] of word.matchAll(ASSIGNMENT))
        this.#addSetting(match.slice(name.length + quote.length).replace(/^\w+ /, ""));
    });
  }

  text(text: string): string {
    return this.#settings
      .redact(this.#likely.redactReply(text))
      .replace(PRIVATE_KEY, `$1${MASK}`)
      .replace(ASSIGNMENT, `$1$2${MASK}`);
  }

  /** A masked copy of a parsed message, or the message itself if it holds no secret. */
  message(message: unknown): unknown {
    return this.#visit(message, "", false);
  }

  #visit(value: unknown, key: string, isSecret: boolean): unknown {
    if (typeof value === "string") return isSecret ? this.#learn(value) : this.text(value);
    if (typeof value === "number") return isSecret ? MASK : value;
    if (Array.isArray(value)) {
      const items = value.map((item) => this.#visit(item, key, isSecret));
      return items.some((item, index) => item !== value[index]) ? items : value;
    }
    if (!isObject(value)) return value;
    let hasChanged = false;
    const members = Object.entries(value).map(([name, member]) => {
      // In a schema, "password" names a description of the argument and not its value.
      const isSchema = key === "properties" && isObject(member);
      const masked = this.#visit(member, name, isSecret || (!isSchema && SECRET_NAME.test(name)));
      const maskedName = this.#settings.redactReply(this.#likely.redactReply(name));
      hasChanged ||= masked !== member || maskedName !== name;
      return [maskedName, masked];
    });
    return hasChanged ? Object.fromEntries(members) : value;
  }

  #addSetting(value: string): void {
    if (value.length >= SHORTEST_SETTING && !/^(true|false)$/i.test(value))
      this.#settings.add(value);
  }

  /** A reply may repeat a field's secret under no name at all. */
  #learn(value: string): string {
    const hasRoom = value.length <= LONGEST_LEARNED && this.#learned.size < MAX_LEARNED;
    if (hasRoom && !this.#learned.has(value)) {
      this.#learned.add(value);
      this.#likely.add(value);
    }
    return MASK;
  }
}
