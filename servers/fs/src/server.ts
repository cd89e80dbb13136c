import { defineServer, option } from "@org/mcp-shared";
import * as z from "zod";
import manifest from "../package.json" with { type: "json" };
import { Changes } from "./changes/changes.ts";
import { Journal } from "./journal/journal.ts";
import { explainProject } from "./prompts/explain-project.ts";
import { reviewFile } from "./prompts/review-file.ts";
import { suggestLibraries } from "./prompts/suggest-libraries.ts";
import { PassageIndex } from "./ranked/passage-index.ts";
import { file } from "./resources/file.ts";
import { denyRules } from "./sandbox/deny.ts";
import { openArguments, openRoots } from "./sandbox/directories.ts";
import { Sandbox } from "./sandbox/sandbox.ts";
import { locateState } from "./sandbox/state.ts";
import type { Services } from "./services.ts";
import { Reader } from "./text/reader.ts";
import { applyChanges } from "./tools/apply-changes.ts";
import { createDirectory } from "./tools/create-directory.ts";
import { directoryTree } from "./tools/directory-tree.ts";
import { editFile } from "./tools/edit-file.ts";
import { fileStats } from "./tools/file-stats.ts";
import { getFileInfo } from "./tools/get-file-info.ts";
import { grep } from "./tools/grep.ts";
import { listAllowedDirectories } from "./tools/list-allowed-directories.ts";
import { listDirectory } from "./tools/list-directory.ts";
import { listDirectoryWithSizes } from "./tools/list-directory-with-sizes.ts";
import { moveFile } from "./tools/move-file.ts";
import { readFile } from "./tools/read-file.ts";
import { readMediaFile } from "./tools/read-media-file.ts";
import { readMultipleFiles } from "./tools/read-multiple-files.ts";
import { readTextFile } from "./tools/read-text-file.ts";
import { searchDocs } from "./tools/search-docs.ts";
import { searchFiles } from "./tools/search-files.ts";
import { undo } from "./tools/undo.ts";
import { writeFile } from "./tools/write-file.ts";

export const server = defineServer({
  name: "fs",
  version: manifest.version,
  description: manifest.description,
  instructions:
    "Paths are absolute, or relative to the first of list_allowed_directories. " +
    "A result that is cut short gives the arguments that continue it.",
  options: {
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
  },
  async context({ options, log, onRoots, onClose }): Promise<Services> {
    const directories = await openArguments(options.directories, log);
    const state = await locateState(options.stateDir, directories);
    const sandbox = new Sandbox({
      directories,
      state: state.hidden,
      readOnly: options.readOnly,
      matchesDenyRule: await denyRules(options.deny),
    });
    const changes = new Changes(sandbox, new Journal(state.real), log);
    await changes.recover();
    onClose(() => changes.idle());
    if (!options.noRoots) {
      onRoots(async (roots) => {
        sandbox.setRoots(await openRoots(roots, log));
        await changes.recover();
      });
    }
    return {
      sandbox,
      changes,
      reader: new Reader(sandbox),
      passages: new PassageIndex(sandbox, options.timeout),
    };
  },
  tools: [
    readFile,
    readTextFile,
    readMediaFile,
    readMultipleFiles,
    writeFile,
    editFile,
    createDirectory,
    listDirectory,
    listDirectoryWithSizes,
    directoryTree,
    moveFile,
    searchFiles,
    grep,
    searchDocs,
    fileStats,
    getFileInfo,
    listAllowedDirectories,
    applyChanges,
    undo,
  ],
  resources: [file],
  prompts: [explainProject, reviewFile, suggestLibraries],
  offers: (tool, { readOnly }) => !readOnly || tool.annotations.effect === "read",
});
