// The rules for imports, which `npm run lint` checks. docs/architecture.md explains the layout.
const SERVER = "^servers/[^/]+/src";
const PROTOCOL_FOLDERS = "(tools|resources|prompts|setup)";

const forbid = (name, from, to) => ({ name, severity: "error", from, to });

module.exports = {
  forbidden: [
    { ...forbid("no-folder-cycle", {}, { circular: true }), scope: "folder" },
    // The rule above counts a subfolder as part of its parent, so it misses a cycle between the two.
    ...[1, 2, 3, 4].map((depth) =>
      forbid(
        "no-import-from-parent-folder",
        { path: `^(.+)${"/[^/]+".repeat(depth)}/[^/]+$` },
        { path: "^$1/[^/]+[.]ts$" },
      ),
    ),
    forbid(
      "no-domain-to-protocol",
      { path: `${SERVER}/[^/]+/`, pathNot: `${SERVER}/${PROTOCOL_FOLDERS}/` },
      { path: `${SERVER}/${PROTOCOL_FOLDERS}/` },
    ),
    forbid("no-sdk-in-servers", { path: SERVER }, { path: "node_modules/@modelcontextprotocol/" }),
    forbid(
      "no-import-across-packages",
      { path: "^(servers/[^/]+|cli|shared)/" },
      { path: "^(servers|cli|scripts|test)/", pathNot: "^$1/" },
    ),
    forbid(
      "no-library-internals",
      { path: "^(servers|cli)/" },
      { path: "^shared/", dependencyTypes: ["local"] },
    ),
    forbid("no-kit-to-server", { path: "^shared/src/kits/" }, { path: "^shared/src/server/" }),
    forbid(
      "no-import-out-of-util",
      { path: "^shared/src/util/" },
      { path: "^shared/src/(?!util/)" },
    ),
  ],
  options: {
    // TypeScript 7 has no parser API. swc also reports the imports that bring only types.
    parser: "swc",
    exclude: { path: "[.](test|fixture)[.]|^(cli|servers/[^/]+)/dist/" },
    doNotFollow: { path: "node_modules" },
    enhancedResolveOptions: { exportsFields: ["exports"], conditionNames: ["import", "default"] },
  },
};
