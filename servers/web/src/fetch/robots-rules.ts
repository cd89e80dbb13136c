import Rules from "robots-parser/Robots.js";

export interface RobotsRequest {
  rules: string;
  url: string;
  userAgent: string;
}

/** This runs in a worker, because a site can write rules that take very long to match. */
export function isAllowed({ rules, url, userAgent }: RobotsRequest): boolean {
  const productToken = /^[\w-]+/.exec(userAgent)?.[0];
  const robots = new Rules(url, decodeUnreserved(rules));
  return robots.isAllowed(decodeUnreserved(url), productToken) !== false;
}

/** RFC 9309 treats `%7E` and `~` as the same character, but the parser does not. */
function decodeUnreserved(text: string): string {
  return text.replace(/%[2-7][\da-f]/gi, (code) => {
    const character = decodeURIComponent(code);
    return /[\w.~-]/.test(character) ? character : code;
  });
}
