// Works out which file each part of a patch is about.
import type { FilePatch } from "./parse.ts";

/** `a/` and `b/`, and the prefixes of git's `diff.mnemonicPrefix`. */
const GIT_PREFIX = /^[abciow]\//;
const PLAIN_PREFIX = /^[ab]\//;
/** `diff -N` dates a file that does not exist at the start of 1970, in local time. */
const EPOCH = /^(1970-01-01|1969-12-31) /;

/** A name is absent on the side on which the file does not exist. */
export interface Names {
  oldName: string | undefined;
  newName: string | undefined;
  /** Whether different names mean a rename or a copy, and not two versions of one file. */
  isGitStyle: boolean;
}

export function readNames(file: FilePatch): Names {
  const { oldFileName = "", newFileName = "", hunks } = file;
  const isCreated =
    file.isCreate ||
    oldFileName === "/dev/null" ||
    (EPOCH.test(file.oldHeader ?? "") && hunks.every(({ oldLines }) => oldLines === 0));
  const isDeleted =
    file.isDelete ||
    newFileName === "/dev/null" ||
    (EPOCH.test(file.newHeader ?? "") && hunks.every(({ newLines }) => newLines === 0));

  const names = [oldFileName, newFileName].filter((name) => name !== "/dev/null");
  const [first = "", second] = names;
  const prefix = file.isGit ? GIT_PREFIX : PLAIN_PREFIX;
  const hasGitPrefixes =
    names.every((name) => prefix.test(name)) && first !== second && !file.isUnprefixed;
  // `diff -ru old new` starts the two names of each file with those two folders.
  const hasFolderPrefixes =
    !file.isGit && first !== second && withoutFolder(first) === withoutFolder(second ?? "");
  const strip = (name: string): string =>
    hasGitPrefixes || hasFolderPrefixes ? withoutFolder(name) : name;
  return {
    oldName: isCreated ? undefined : strip(oldFileName),
    newName: isDeleted ? undefined : strip(newFileName),
    isGitStyle: hasGitPrefixes || (file.isGit ?? false),
  };
}

function withoutFolder(name: string): string {
  return name.slice(name.indexOf("/") + 1);
}
