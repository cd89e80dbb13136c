import Rules from "robots-parser/Robots.js";

export interface RobotsQuestion {
  rules: string;
  url: string;
  userAgent: string;
}

/** Runs in a worker, since a site can write rules that take very long to match. */
export function isAllowed({ rules, url, userAgent }: RobotsQuestion): boolean {
  const productToken = /^[\w-]+/.exec(userAgent)?.[0];
  const robots = new Rules(url, decodeUnreserved(rules));
  return robots.isAllowed(decodeUnreserved(url), productToken) !== false;
}

/** RFC 9309 takes `%7E` and `~` for the same, which the parser does not. */
function decodeUnreserved(text: string): string {
  return text.replace(/%[2-7][\da-f]/gi, (code) => {
    const character = decodeURIComponent(code);
    return /[\w.~-]/.test(character) ? character : code;
  });
}
