import * as z from "zod";
import type { Files } from "./templates.ts";

const strings = z.record(z.string(), z.string());
const known = z.object({
  name: z.string(),
  packageManager: z.string().optional(),
  bin: strings.optional(),
  scripts: strings.optional(),
  dependencies: strings.optional(),
  devDependencies: strings.optional(),
});

export type Manifest = z.output<typeof known> & Record<string, unknown>;

export function manifestAt(files: Files, path = "package.json"): Manifest {
  return parseManifest(String(files.get(path)));
}

export function parseManifest(text: string): Manifest {
  const manifest = z.looseObject({}).parse(JSON.parse(text));
  // Spread over the original, which keeps the order of its keys.
  return { ...manifest, ...known.parse(manifest) };
}

export function jsonFile(value: unknown): Buffer {
  return Buffer.from(`${JSON.stringify(value, null, 2)}\n`);
}

export function sorted(entries: Record<string, string>): Record<string, string> {
  return Object.fromEntries(Object.entries(entries).sort(([a], [b]) => (a < b ? -1 : 1)));
}
