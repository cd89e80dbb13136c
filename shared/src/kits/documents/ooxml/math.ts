// Converts Office Math (OMML) to TeX. Symbols stay the Unicode characters that the file has.
import { child, children, type Element, textOf } from "../markup/tree.ts";

const OPERATORS: Record<string, string> = {
  "∑": "\\sum",
  "∏": "\\prod",
  "∫": "\\int",
  "∬": "\\iint",
  "∭": "\\iiint",
  "∮": "\\oint",
  "⋃": "\\bigcup",
  "⋂": "\\bigcap",
};
const ACCENTS: Record<string, string> = {
  "\u0302": "\\hat",
  "\u0303": "\\tilde",
  "\u0304": "\\bar",
  "\u0305": "\\bar",
  "\u0307": "\\dot",
  "\u0308": "\\ddot",
  "\u20d7": "\\vec",
  "⏟": "\\underbrace",
  "⏞": "\\overbrace",
};

/** Converts an `oMath` element to TeX between dollar signs. */
export function convertOfficeMath(math: Element): string {
  const tex = toTex(math).trim();
  return tex && `$${tex}$`;
}

function toTex(element: Element | undefined): string {
  if (!element || element.name.endsWith("Pr")) return "";
  const argument = (name: string): string => toTex(child(element, name));
  const all = (name: string): string[] => children(element, name).map(toTex);
  const script = (sign: string, name: string): string => {
    const tex = argument(name);
    return tex && `${sign}{${tex}}`;
  };
  const scripts = (): string => script("_", "sub") + script("^", "sup");
  const property = (name: string): string | undefined =>
    child(element, `${element.name}Pr`, name)?.attributes.val;

  switch (element.name) {
    case "t":
    case "delText":
      return escapeTex(textOf(element));
    case "del":
      return `\\cancel{${children(element).map(toTex).join("")}}`;
    case "f":
      return property("type") === "noBar"
        ? `{${argument("num")} \\atop ${argument("den")}}`
        : `\\frac{${argument("num")}}{${argument("den")}}`;
    case "sSub":
    case "sSup":
    case "sSubSup":
      return group(argument("e")) + scripts();
    case "sPre":
      return `{}${scripts()}${argument("e")}`;
    case "rad": {
      const degree = argument("deg");
      return `\\sqrt${degree && `[${degree}]`}{${argument("e")}}`;
    }
    case "nary": {
      const sign = property("chr") ?? "∫";
      return `${OPERATORS[sign] ?? sign}${scripts()} ${group(argument("e"))}`;
    }
    case "d": {
      const inner = all("e").join(property("sepChr") ?? "|");
      return escapeTex(property("begChr") ?? "(") + inner + escapeTex(property("endChr") ?? ")");
    }
    case "func":
      return `${argument("fName")} ${group(argument("e"))}`;
    case "limLow":
      return group(argument("e")) + script("_", "lim");
    case "limUpp":
      return group(argument("e")) + script("^", "lim");
    case "acc":
    case "groupChr": {
      const sign = property("chr") ?? (element.name === "acc" ? "\u0302" : "⏟");
      return `${ACCENTS[sign] ?? `\\overset{${sign}}`}{${argument("e")}}`;
    }
    case "bar":
      return `\\${property("pos") === "top" ? "over" : "under"}line{${argument("e")}}`;
    case "m":
      return `\\begin{matrix}${all("mr").join(" \\\\ ")}\\end{matrix}`;
    case "mr":
      return all("e").join(" & ");
    case "eqArr":
      return `\\begin{aligned}${all("e").join(" \\\\ ")}\\end{aligned}`;
    default:
      return children(element).map(toTex).join("");
  }
}

function group(tex: string): string {
  return /^(\d+|\p{L}+|.?)$/u.test(tex) ? tex : `{${tex}}`;
}

function escapeTex(text: string): string {
  return text.replace(/[{}$%#_]/g, "\\$&");
}
