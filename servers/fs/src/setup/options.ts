import { type Arguments, option } from "@org/mcp-shared";
import * as z from "zod";

export const options = {
  directories: option.positionals(
    "DIR[:ro]",
    "Directories to allow. Add :ro to make one read-only.",
    z.string().min(1),
  ),
  readOnly: option.flag("Change nothing, and offer only the tools that read."),
  deny: option.list(
    "GLOB",
    "Hide and refuse what matches, at any depth, such as .env or secrets/*.key.",
    z.string().min(1),
  ),
  noRoots: option.flag("Do not add the client's roots to the allowed directories."),
};

export type Options = Arguments<typeof options>;
