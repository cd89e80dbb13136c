import { pathValue } from "@org/mcp-shared";
import { type CombiningAdapter, isUrl, type Source } from "../../engine/engine.ts";
import { sharedRunnerPool } from "../sqlite/runner.ts";
import { isDataPath } from "./discover.ts";
import { Mirror } from "./mirror.ts";

/** All data files and folders become the tables of one read-only source, "files". */
export const filesAdapter: CombiningAdapter = {
  accepts: (location) => !isUrl(location) && isDataPath(pathValue.parse(location)),
  createCombinedSource(specs, setup): Source {
    const dataPaths = specs.map(({ name, location }) => ({
      name,
      path: pathValue.parse(location),
    }));
    const mirror = new Mirror(dataPaths, sharedRunnerPool(setup));
    setup.onClose(() => mirror.close());
    return { name: "files", writable: false, open: () => mirror.refresh() };
  },
};
