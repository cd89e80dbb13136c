// Spellings of a name that count as the same.
export function foldForm(name: string): string {
  return name.normalize("NFC");
}

export function foldSpaces(name: string): string {
  return foldForm(name).replace(/\p{Zs}/gu, " ");
}

/** Generous, because the real path is checked exactly afterwards. */
export function foldSpelling(path: string, platform: NodeJS.Platform = process.platform): string {
  return platform === "linux" ? foldForm(path) : foldForm(path).toLowerCase();
}
