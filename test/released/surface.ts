// The public names of a built checkout that a check baseline does not hold, each as one line of text.
import { spawnSync } from "node:child_process";
import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { launchHttpScript, launchScript, post, serveLoopback } from "@org/mcp-shared/testing";
import { commandLine } from "./support.ts";

/** Each of these options refuses an unknown value with the list of the values that it accepts. */
const ENUM_OPTIONS = ["--providers", "--log-level"];
const ROUTES = ["/healthz", "/metrics", "/mcp", "/.well-known/oauth-protected-resource/mcp"];

export async function listSurface(checkout) {
  const lines = [...listCliFlags(checkout), ...(await listRoutes(checkout))];
  for (const server of readdirSync(join(checkout, "servers"))) {
    const own = [...listOptions(checkout, server), ...(await listCatalog(checkout, server))];
    lines.push(...own.map((line) => `${server} ${line}`));
  }
  lines.push(...(await listExports(checkout)));
  return [...new Set(lines)].sort();
}

function run(script, ...args) {
  const { stdout, stderr } = spawnSync(process.execPath, [script, ...args], { encoding: "utf8" });
  return stdout + stderr;
}

function* listOptions(checkout, server) {
  const [script] = commandLine(checkout, server);
  const help = run(script, "--help");
  for (const [, flag] of help.matchAll(/^ {2}(--[\w-]+)/gm)) yield `flag ${flag}`;
  for (const [, variable] of help.matchAll(/^ {2}(?:\S.* {2}\()?([A-Z_]+)\)?$/gm)) {
    yield `variable ${variable}`;
  }
  for (const flag of ENUM_OPTIONS.filter((flag) => help.includes(flag))) {
    const [, values] = /one of: (.*)\./.exec(run(script, flag, "?"));
    for (const value of values.split(", ")) yield `flag ${flag} ${value}`;
  }
}

function* listCliFlags(checkout) {
  const script = join(checkout, "cli/dist/main.js");
  for (const [, command] of run(script, "--help").matchAll(/^ {2}([a-z]+) {2}/gm)) {
    const help = run(script, command, "--help").replace(/\n {3,}/g, " ");
    for (const [line, flags] of help.matchAll(/^ {2}((?:-\w, )?--[\w-]+).*/gm)) {
      const choices = JSON.parse(`[${/\(choices: (.*?)\)/.exec(line)?.[1] ?? ""}]`);
      for (const flag of flags.split(", ")) {
        yield `cli ${command} ${flag}`;
        for (const choice of choices) yield `cli ${command} ${flag} ${choice}`;
      }
    }
    for (const host of /^ {2}HOST +(.*)/m.exec(help)?.[1].split(", ") ?? []) {
      yield `cli ${command} ${host}`;
    }
  }
}

/** A baseline leaves out fixed resources, and allows an enum of a result to lose values. */
async function listCatalog(checkout, server) {
  const [script, ...args] = commandLine(checkout, server);
  const { client } = await launchScript(script, { args });
  const { resources } = await client.listResources();
  const { tools } = await client.listTools();
  return [
    ...resources.filter(({ uri }) => !uri.startsWith("file:")).map(({ uri }) => `resource ${uri}`),
    ...tools.flatMap(({ name, outputSchema }) => [...listEnums(outputSchema, `result ${name}`)]),
  ];
}

function* listEnums(schema, path) {
  for (const value of schema.enum ?? []) yield `${path} ${value}`;
  for (const [name, field] of Object.entries(schema.properties ?? {})) {
    yield* listEnums(field, `${path}.${name}`);
  }
  for (const part of [schema.items ?? [], schema.anyOf ?? []].flat()) yield* listEnums(part, path);
}

async function listRoutes(checkout) {
  const [script, ...args] = commandLine(checkout, "db");
  const issuer = await serveLoopback(() => ({ status: 404 }));
  const token = "a-token-of-some-length";
  const { url } = await launchHttpScript(script, [...args, "--oauth-issuer", issuer.origin], {
    MCP_AUTH_TOKEN: token,
  });
  const headers = { authorization: `Bearer ${token}` };
  const call = ["tools/call", { name: "list_tables", arguments: {} }];
  const lines = [
    `route POST /mcp ${(await post(url, ...call, headers)).status}`,
    `route POST /mcp without a token ${(await post(url, ...call)).status}`,
  ];
  for (const path of ROUTES) {
    const response = await fetch(new URL(path, url), { headers });
    const body = await response.text();
    const names =
      path === "/metrics" ? body.match(/(?<=# TYPE )mcp_.*/g) : Object.keys(JSON.parse(body));
    lines.push(...names.map((name) => `route GET ${path} ${response.status} ${name}`));
  }
  return lines;
}

/** Lists the library's values, with the public members of its classes and objects. */
async function listExports(checkout) {
  const lines = [];
  for (const [path, file] of exportPaths(checkout)) {
    for (const [name, value] of Object.entries(await import(file))) {
      lines.push(`export ${path} ${name}`);
      lines.push(...listMembers(value).map((member) => `export ${path} ${name}.${member}`));
    }
  }
  return lines;
}

function listMembers(value) {
  if (typeof value !== "function") return value?.constructor === Object ? Object.keys(value) : [];
  const methods = Object.getOwnPropertyNames(value.prototype ?? {});
  return methods.filter((name) => name !== "constructor");
}

/** Types do not exist at run time, so their names are read from the source of each entry file. */
export function listTypeExports(checkout) {
  const EXPORTED_TYPE = /^export (?:interface|type) (\w+)|^export (type )?\{([^}]*)\}/gm;
  return exportPaths(checkout).flatMap(([path, file]) =>
    [...readFileSync(file, "utf8").matchAll(EXPORTED_TYPE)]
      .flatMap(([, declared, isTypeList, list]) => {
        if (declared) return declared;
        const entries = list.split(",").filter((entry) => isTypeList || /\btype /.test(entry));
        return entries.flatMap((entry) => entry.match(/\w+(?=\s*$)/) ?? []);
      })
      .map((name) => `${path} ${name}`),
  );
}

function exportPaths(checkout) {
  const { exports } = JSON.parse(readFileSync(join(checkout, "shared/package.json"), "utf8"));
  return Object.entries(exports).map(([path, file]) => [path, join(checkout, "shared", file)]);
}
