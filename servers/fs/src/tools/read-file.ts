import type { Tool } from "@org/mcp-shared";
import type { Services } from "../setup/services.ts";
import { readTextFile } from "./read-text-file.ts";

export const readFile: Tool<Services> = {
  ...readTextFile,
  name: "read_file",
  title: "Read File (Deprecated)",
  description: `The old name of ${readTextFile.name}. Use that instead.`,
};
