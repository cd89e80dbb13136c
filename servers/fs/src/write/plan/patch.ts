// Adds the steps of a unified diff to a plan.
import { dirname, resolve } from "node:path";
import { ToolError } from "@org/mcp-shared";
import { quoteName } from "../../read/folders/entries.ts";
import { DecodedText } from "../../read/text/codec.ts";
import { requireText } from "../../read/text/format.ts";
import { checkEditedSize, encodeExactly } from "../edits/apply.ts";
import { bufferContent, type Content, readContent } from "../journal/content.ts";
import { applyHunks } from "../patch/hunks.ts";
import { readNames } from "../patch/names.ts";
import { type FilePatch, type Hunk, invalidPatch, parse } from "../patch/parse.ts";
import { type BatchDiff, fileDiff } from "./batch-diff.ts";
import { copy, makeDirectory, resolveInPlan } from "./operations.ts";
import { requireFile, requireNode, requireWritable } from "./permissions.ts";
import type { Plan } from "./plan.ts";

const EXECUTABLE = "100755";

/** The paths of a file before and after the patch. One is absent for a new or a deleted file. */
interface Paths {
  from: string | undefined;
  to: string | undefined;
}

/** `path` is the folder that the names start from, or the file if the patch has only one. */
export async function planPatch(
  plan: Plan,
  { path, content }: { path: string; content: string },
  diff: BatchDiff,
): Promise<void> {
  const { files, notes } = await parse(content);
  const base = await resolveInPlan(plan, path, "read");
  const isFolder = requireNode(plan.overlay, base).kind === "directory";
  if (!isFolder && files.length > 1) {
    throw new ToolError("invalid_arguments", `${base} is a file, and the patch has several.`, {
      hint: "As path, give the folder that the names in the patch start from.",
    });
  }
  for (const note of notes) diff.notes.push(note);
  for (const file of files) {
    if (plan.slices.isExpired) await plan.slices.next();
    const paths = isFolder
      ? await findPaths(plan, base, file)
      : await pathsOfNamedFile(plan, base, file);
    try {
      await planFile(plan, file, paths, diff);
    } catch (error) {
      if (!(error instanceof ToolError) || plan.signal.aborted) throw error;
      const { code, message, hint, details } = error;
      const name = quoteName(paths.from ?? paths.to ?? base);
      throw new ToolError(code, `In ${name}: ${message}`, { hint, details });
    }
  }
}

async function findPaths(plan: Plan, folder: string, file: FilePatch): Promise<Paths> {
  const { oldName, newName, isGitStyle } = readNames(file);
  if (!oldName && !newName) throw invalidPatch("A hunk has no file name above it.");
  const isMoved = isGitStyle && oldName !== newName;
  const find = async (
    name: string | undefined,
    intent: "read" | "write" | "create",
  ): Promise<string | undefined> =>
    name && resolveInPlan(plan, resolve(folder, name), intent, isMoved);
  const from = await find(oldName, file.isCopy ? "read" : "write");
  const to = oldName === newName ? from : await find(newName, "create");
  if (!from || !to || isMoved) return { from, to };
  // `diff -u x.orig x` names two versions of one file. As in GNU patch, the shorter name wins.
  const [existing] = [to, from]
    .filter((path) => plan.overlay.get(path))
    .sort((a, b) => a.length - b.length);
  const isNew = !existing && file.hunks.every(({ oldLines }) => oldLines === 0);
  return isNew ? { from: undefined, to } : { from: existing ?? to, to: existing ?? to };
}

async function pathsOfNamedFile(plan: Plan, base: string, file: FilePatch): Promise<Paths> {
  const { oldName, newName, isGitStyle } = readNames(file);
  if (oldName === undefined || newName === undefined || (isGitStyle && oldName !== newName)) {
    throw new ToolError(
      "invalid_arguments",
      `${base} is a file, and the patch creates, renames or deletes one.`,
      {
        hint: "As path, give the folder that the names in the patch start from.",
      },
    );
  }
  const path = await resolveInPlan(plan, base, "write");
  return { from: path, to: path };
}

async function planFile(
  plan: Plan,
  file: FilePatch,
  { from, to }: Paths,
  diff: BatchDiff,
): Promise<void> {
  const { hunks, oldMode, newMode } = file;
  if ([oldMode, newMode].some((mode) => mode && !mode.startsWith("100"))) {
    throw new ToolError("unsupported", "A patch cannot change a link or a submodule.", {
      hint: "Leave that entry out of the patch.",
    });
  }
  if (hunks.length === 0 && from === to && !newMode) throw invalidPatch("The file has no hunk.");
  const before = from === undefined ? undefined : requireFile(plan.overlay, from).content;
  const empty = bufferContent(Buffer.alloc(0));
  const after = await patchContent(plan, from ?? to ?? "", before ?? empty, hunks, diff);
  if (to !== undefined && !plan.overlay.get(dirname(to))) makeDirectory(plan, dirname(to));

  if (from === undefined && to !== undefined) {
    const attributes = newMode === EXECUTABLE ? { mode: 0o755 } : undefined;
    plan.create(to, [{ name: "", kind: "file", content: plan.add(after), attributes }]);
  } else if (from !== undefined && to === undefined) {
    if (after.size > 0) {
      throw new ToolError(
        "not_found",
        "The patch deletes the file, but does not remove all its lines.",
        {
          hint: 'Read the file. To delete it whatever it holds, use op "delete".',
        },
      );
    }
    await plan.remove(from);
  } else if (from !== undefined && to !== undefined) {
    if (from !== to) {
      await (file.isCopy ? copy(plan, from, to) : plan.move(from, to));
      await diff.add(
        () => `${file.isCopy ? "copy" : "move"} ${quoteName(from)} -> ${quoteName(to)}\n`,
      );
    }
    if (newMode) await replaceWithMode(plan, to, after, newMode === EXECUTABLE, diff);
    else if (after !== before) plan.replace(to, after);
    if (after === before) return;
  }
  await diff.add(() => fileDiff(diff, to ?? from ?? "", before, to ? after : undefined));
}

/** Returns `content` itself if the hunks change nothing. */
async function patchContent(
  { slices }: Plan,
  path: string,
  content: Content,
  hunks: Hunk[],
  diff: BatchDiff,
): Promise<Content> {
  if (hunks.length === 0) return content;
  checkEditedSize(content.size);
  const original = readContent(content);
  const { codec, start } = await requireText({ path, bytes: original });
  const body = original.subarray(start);
  const decoded = new DecodedText(body, codec);
  if (!codec.encode(decoded.text).equals(body)) {
    throw new ToolError(
      "unsupported",
      `The file has bytes that are not valid ${codec.name}, and a patch would lose them.`,
      {
        hint: "Use edit_file, which keeps them.",
      },
    );
  }
  const { text, notes } = await applyHunks(decoded.text, hunks, slices);
  diff.addReport(path, decoded.report);
  for (const note of notes) diff.notes.push(`${quoteName(path)}: ${note}`);
  if (text === decoded.text) return content;
  const bytes = Buffer.concat([original.subarray(0, start), encodeExactly(text, codec)]);
  checkEditedSize(bytes.length);
  return bufferContent(bytes);
}

/** The journal has no step that changes a mode, so the file is removed and created again. */
async function replaceWithMode(
  plan: Plan,
  path: string,
  content: Content,
  isExecutable: boolean,
  diff: BatchDiff,
): Promise<void> {
  const file = requireFile(plan.overlay, path);
  requireWritable(path, file);
  if (file.links > 1) {
    throw new ToolError(
      "unsupported",
      "A patch cannot change the mode of a file with hard links.",
      {
        hint: "Leave the mode out of the patch.",
      },
    );
  }
  const { mode: oldMode = 0o644, uid, gid } = file.attributes ?? {};
  // As in git, whoever may read the file may run it.
  const mode = isExecutable ? oldMode | ((oldMode & 0o444) >> 2) : oldMode & ~0o111;
  const inMemory = bufferContent(readContent(content));
  await plan.remove(path);
  plan.create(path, [
    { name: "", kind: "file", content: plan.add(inMemory), attributes: { mode, uid, gid } },
  ]);
  await diff.add(() => `mode ${mode.toString(8)} ${quoteName(path)}\n`);
}
