// The changes that the build makes to dependencies. docs/architecture.md has what each gains.
import { readFile } from "node:fs/promises";
import type { Plugin } from "esbuild";

interface Patch {
  /** The npm package that is changed. */
  package: string;
  /** The file that is changed, as a path inside the package. A `*` stands for a build's hash. */
  file: string;
  /** The code that the patch relies on. The build fails if it is no longer there. */
  expected: RegExp;
  replacement: string;
  /** Code that is added at the end of the file. */
  helper?: string;
}

const SERVER = "@modelcontextprotocol/server";
const CORE = "@modelcontextprotocol/core";

/**
 * The SDK builds some 400 zod schemas at start-up, and a connection uses few of them. With this
 * patch, a schema is an empty object that becomes the heir of the real schema at its first use. The
 * bundler can also drop a schema that nothing names.
 */
const LAZY_SCHEMAS = {
  // A declaration goes on while its lines are indented further, or begin with a closing bracket.
  expected:
    /^(\t?)const ([A-Z]\w*Schema(?:\$\d)?) = ((?:z|\w+Schema(?:\$\d)?)\..*(?:\n\1[\t})\]].*)*);$/gm,
  replacement: "const $2 = /* @__PURE__ */ lazySchema(() => $3);",
  helper: `function lazySchema(create) {
    const build = () => Object.setPrototypeOf(schema, create());
    const traps = { get: (_, key) => build()[key], has: (_, key) => key in build() };
    const schema = Object.create(new Proxy({}, traps));
    return schema;
  }`,
};

/**
 * The SDK finds the kind of a message by validating it against one schema after another, about ten
 * times for each call. The transport has validated the message already, so its keys are enough.
 */
function kindByKeys(where: RegExp): Pick<Patch, "expected" | "replacement" | "helper"> {
  return {
    expected: new RegExp(String.raw`isJSONRPC(\w+)\(message\)(?=${where.source})`, "g"),
    replacement: 'kindOfMessage(message) === "$1"',
    helper: `function kindOfMessage(message) {
      if ("method" in message) return "id" in message ? "Request" : "Notification";
      return "result" in message ? "ResultResponse" : "ErrorResponse";
    }`,
  };
}

export const PATCHES: Patch[] = [
  { package: CORE, file: "dist/schemas-*.mjs", ...LAZY_SCHEMAS },
  { package: CORE, file: "dist/auth-*.mjs", ...LAZY_SCHEMAS },
  { package: SERVER, file: "dist/src-*.mjs", ...LAZY_SCHEMAS },
  {
    // The SDK builds the schema of every request only to list the methods' names.
    package: SERVER,
    file: "dist/src-*.mjs",
    expected: /methodsOf\(buildSchemas2025\(\)\.\w+RequestSchema\)/g,
    replacement: "rev2025RequestMethods",
  },
  {
    // These sets of keywords would build the schemas of a form, and few servers ever ask the user.
    package: SERVER,
    file: "dist/src-*.mjs",
    expected: /(?:shapeKeys\(\[[^\]]+\]\)|\(\(\) => new Set\(.*Schema\.shape.*\)\(\))(?=[,;\n])/g,
    replacement: "lazySet(() => $&)",
    helper: `function lazySet(create) {
      let set;
      return { has: (key) => (set ??= create()).has(key) };
    }`,
  },
  { package: SERVER, file: "dist/stdio.mjs", ...kindByKeys(/[ )]/) },
  { package: SERVER, file: "dist/src-*.mjs", ...kindByKeys(/.*\) this\._on[a-z]+\(message/) },
  {
    // The handler that this wrapper calls validates the same request again.
    package: SERVER,
    file: "dist/mcp-*.mjs",
    expected: /const validatedRequest = codec\.validateRequest\("tools\/call", request\);\n.*/,
    replacement: "",
  },
  {
    // The library builds each result itself, from a value that has passed the tool's output schema.
    package: SERVER,
    file: "dist/mcp-*.mjs",
    expected: /const validationResult = codec\.validateResult\("tools\/call", (\w+)\);\n.*\n.*/,
    replacement: "return $1;",
  },
  {
    // The SDK loads Ajv at start-up, but uses it only in `elicitInput`, which the library never
    // calls. Importing `node:process` costs time too, because it evaluates every getter.
    package: SERVER,
    file: "dist/shimsNode.mjs",
    expected:
      /^import \{ \w+ as AjvJsonSchemaValidator \} .*\nimport process from "node:process";/m,
    replacement: `const { process } = globalThis;
      class AjvJsonSchemaValidator {
        getValidator() { throw new Error("The build leaves the SDK's JSON Schema validator out."); }
      }`,
  },
  {
    // The library never sets this option, and without this line OpenTelemetry is not bundled.
    package: SERVER,
    file: "dist/mcp-*.mjs",
    expected: /if \(options\?\.openTelemetry === true\) setProtocolInstrumentation\(.*/,
    replacement: "",
  },
  {
    package: SERVER,
    file: "dist/src-*.mjs",
    expected: /^import \{[\w, ]+\} from "@opentelemetry\/api";/m,
    replacement: "",
  },
  {
    // linkedom creates a map of event listeners for every node and attribute. No script runs on a
    // fetched page, so no listener is ever added, and the map is never read.
    package: "linkedom",
    file: "esm/interface/event-target.js",
    expected: /constructor\(\) \{\s*wm\.set\(this, new Map\);\s*\}/,
    replacement: "",
  },
  {
    // No style sheet is ever read, and the parser for them is large and loads the locale data.
    package: "linkedom",
    file: "esm/html/style-element.js",
    expected: /^import \{parse\} from 'cssomnom\/parse';/m,
    replacement: `function parse() { throw new Error("The build leaves linkedom's CSS parser out."); }`,
  },
  {
    // The library's client speaks only HTTP/1.1, so Node's HTTP/2 module need not be loaded.
    package: "undici",
    file: "lib/dispatcher/client.js",
    expected: /^const connectH2 = (require\(.*\))$/m,
    replacement: "const connectH2 = (...args) => $1(...args);",
  },
];

/** Applies the patches. The build fails if it uses a package but a patch no longer fits. */
export function patchPlugin(...patches: Patch[]): Plugin {
  return {
    name: "patches",
    setup(build): void {
      const applied = new Set<Patch>();
      const filter = new RegExp(patches.map((patch) => pathPattern(patch).source).join("|"));
      build.onLoad({ filter }, async ({ path }) => {
        let contents = await readFile(path, "utf8");
        for (const patch of patches.filter((patch) => pathPattern(patch).test(path))) {
          if (contents.search(patch.expected) >= 0) applied.add(patch);
          contents = `${contents.replace(patch.expected, patch.replacement)}\n${patch.helper ?? ""}`;
        }
        return { contents };
      });
      // The check is made at the end, so that it also notices a file that has been renamed.
      build.onEnd(({ metafile }) => {
        const inputs = Object.keys(metafile?.inputs ?? {});
        const errors = patches
          .filter((patch) => !applied.has(patch))
          .filter((patch) => inputs.some((path) => path.includes(`node_modules/${patch.package}/`)))
          .map((patch) => ({
            text: `A patch for ${patch.package}/${patch.file} no longer applies. Update it or remove it in patches.ts.`,
          }));
        return { errors };
      });
    },
  };
}

function pathPattern(patch: Patch): RegExp {
  const path = `node_modules/${patch.package}/${patch.file}`;
  return new RegExp(`${path.replaceAll("/", String.raw`[\\/]`).replace("*", String.raw`[\w-]+`)}$`);
}
