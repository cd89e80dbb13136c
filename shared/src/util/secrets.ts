import { unescape as unescapePercent } from "node:querystring";

export const MASK = "[redacted]";

/** In a reply, a shorter value may well be honest data, and masking it would falsify that data. */
const SHORTEST_IN_REPLIES = 8;

/** A URL up to its password, and the rest of that word. Seeking the "@" here would be slow on a long text. */
const URL_LOGIN = /(:\/\/[^\s:/[]{0,256}:)(?!\d{1,5}[/?])([^\s"]+)/g;
/** In a setting that is one database URL, a password may hold spaces or look like a port. */
const DATABASE_PASSWORD = /(^(?:[^=:]*=)?(?!https?:)\w+:\/\/[^:/[]*:).+(?=@)/gis;
const BEARER_TOKEN = /\b(Bearer )[\w.~+/=-]{12,}/g;
const SECRET_PARAMETER = /([?&](?:api_?key|key|(?:access_)?token|password|secret)=)[^\s&"']+/gi;

export function holdsUrlPassword(text: string): boolean {
  return maskUrlPasswords(text) !== text;
}

/** It runs to the last "@", because people do not percent-encode what they paste. */
function passwordIn(rest: string): string {
  return rest.slice(0, Math.max(rest.lastIndexOf("@"), 0));
}

function maskUrlPasswords(text: string): string {
  return text.replace(URL_LOGIN, (login, prefix: string, rest: string) => {
    const { length } = passwordIn(rest);
    return length > 0 ? prefix + MASK + rest.slice(length) : login;
  });
}

/** The secrets that a server knows, and the one place where they are removed from text. */
export class Secrets {
  /** Longest first, so that a secret which contains another is masked whole. */
  #values: string[] = [];

  add(secret: string): void {
    if (secret === "") return;
    const spellings = [
      secret,
      encodeURIComponent(secret.toWellFormed()),
      JSON.stringify(secret).slice(1, -1),
    ];
    this.#values = [...new Set([...this.#values, ...spellings])].sort(
      (a, b) => b.length - a.length,
    );
  }

  /** Remembers the password of any URL in `text`. */
  addUrlPasswords(text: string): void {
    const passwords = [
      ...[...text.matchAll(URL_LOGIN)].map(([, , rest = ""]) => passwordIn(rest)),
      ...[...text.matchAll(DATABASE_PASSWORD)].map(([match, prefix = ""]) =>
        match.slice(prefix.length),
      ),
    ];
    for (const password of passwords) {
      this.add(password);
      this.add(unescapePercent(password));
    }
  }

  /** For errors, logs and settings: masks the known secrets and whatever looks like one. */
  redact(text: string): string {
    const masked = [BEARER_TOKEN, SECRET_PARAMETER].reduce(
      (result, pattern) => result.replace(pattern, `$1${MASK}`),
      maskUrlPasswords(text),
    );
    return this.#mask(masked, 1);
  }

  /** For providers' replies: masks the known secrets alone, as a page may quote an example key. */
  redactReply(text: string): string {
    return this.#mask(text, SHORTEST_IN_REPLIES);
  }

  #mask(text: string, shortest: number): string {
    return this.#values
      .filter((value) => value.length >= shortest)
      .reduce(
        (result, value) =>
          result
            .split(MASK)
            .map((part) => part.replaceAll(value, MASK))
            .join(MASK),
        text,
      );
  }
}
