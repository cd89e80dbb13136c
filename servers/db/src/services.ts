import type { ExportFolder } from "./export/folder.ts";
import type { Sources } from "./sources/sources.ts";

export interface Services {
  sources: Sources;
  exports: ExportFolder;
}
