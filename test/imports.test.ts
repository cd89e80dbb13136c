// Imports run one way: main → server → tools → domain → the shared library.
import { readdirSync, readFileSync } from "node:fs";
import { join, posix } from "node:path";
import { expect, test } from "vitest";
import { ROOT, serverNames } from "../scripts/src/workspace.ts";

const packageOf = (path) => /^(servers\/)?[^/]+/.exec(path)[0];

/** A file may import only its own rank and those below. */
function rankOf(path) {
  const inside = path.replace(/^servers\/[^/]+\/src\//, "");
  if (inside === "main.ts") return 3;
  if (inside === "server.ts") return 2;
  return /^(tools|resources|prompts)\/|^[^/]+\.ts$/.test(inside) ? 1 : 0;
}

function faultOf(file, specifier) {
  const isServer = file.startsWith("servers/");
  if (!specifier.startsWith(".")) {
    if (isServer && specifier.startsWith("@modelcontextprotocol/")) {
      return "only the library and the CLI use the SDK";
    }
    return /^@[^/]+\/mcp-(?!shared)/.test(specifier)
      ? "only the library is imported by name"
      : undefined;
  }
  const target = posix.join(posix.dirname(file), specifier);
  if (packageOf(target) !== packageOf(file)) return "it leaves its package";
  return isServer && rankOf(target) > rankOf(file) ? "it points up" : undefined;
}

test.for([
  ["servers/a/src/tools/x.ts", "@modelcontextprotocol/server"],
  ["servers/a/src/tools/x.ts", "../../../b/src/store/y.ts"],
  ["servers/a/src/tools/x.ts", "@acme/mcp-b"],
  ["servers/a/src/tools/x.ts", "../server.ts"],
  ["servers/a/src/store/x.ts", "../tools/y.ts"],
  ["servers/a/src/store/x.ts", "../services.ts"],
  ["shared/src/x.ts", "../../servers/a/src/store/y.ts"],
])("%s may not import %s", ([file, specifier]) => {
  expect(faultOf(file, specifier)).toBeDefined();
});

test.for(["shared", "cli", ...serverNames().map((name) => `servers/${name}`)])(
  "%s keeps to that",
  (folder) => {
    const imports = readdirSync(join(ROOT, folder, "src"), { recursive: true })
      .filter((name) => /(?<!\.test|\.fixture)\.ts$/.test(name))
      .map((name) => `${folder}/src/${name.replaceAll("\\", "/")}`)
      .flatMap((file) =>
        [
          ...readFileSync(join(ROOT, file), "utf8").matchAll(/\b(?:from |import[ (])"([^"]+)"/g),
        ].map(([, specifier]) => [file, specifier]),
      );
    expect(imports).not.toEqual([]);
    expect(
      imports.map((pair) => [...pair, faultOf(...pair)]).filter(([, , fault]) => fault),
    ).toEqual([]);
  },
);
