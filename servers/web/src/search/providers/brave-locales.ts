// Brave refuses the whole search for a value outside these lists.

const COUNTRIES = new Set(
  `ar au at be br ca cl dk fi fr de hk in id it jp kr my mx nl nz no cn pl pt ph ru sa za es se ch
   tw tr gb us`.split(/\s+/),
);
const LANGUAGES = new Set(
  `ar eu bn bg ca zh-hans zh-hant hr cs da nl en en-gb et fi fr gl de gu he hi hu is it jp kn ko lv
   lt ms ml mr nb pl pt-br pt-pt pa ro ru sr sk sl es sv ta te th tr uk vi`.split(/\s+/),
);
const SPELLINGS = new Map(
  Object.entries({
    ja: "jp",
    no: "nb",
    pt: "pt-br",
    zh: "zh-hans",
    "zh-tw": "zh-hant",
    "zh-hk": "zh-hant",
  }),
);

interface Locale {
  language: string | undefined;
  country: string | undefined;
  /** The tag's region, if Brave does not have it. */
  unknownCountry: string | undefined;
}

export function localeOf(tag: string): Locale {
  const [primary = "", ...rest] = tag.split("-");
  const language = [`${primary}-${rest[0]}`, primary]
    .map((code) => SPELLINGS.get(code) ?? code)
    .find((code) => LANGUAGES.has(code));
  const region = rest.find((part) => /^([a-z]{2}|\d{3})$/.test(part));
  const isKnown = COUNTRIES.has(region ?? "");
  return {
    language,
    country: isKnown ? region?.toUpperCase() : undefined,
    unknownCountry: isKnown ? undefined : region?.toUpperCase(),
  };
}
