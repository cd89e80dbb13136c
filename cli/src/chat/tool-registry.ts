import type { Tool } from "@modelcontextprotocol/client";
import { messageOf } from "@org/mcp-shared/errors";
import { nearest } from "@org/mcp-shared/nearest";
import { printNote, stderrColors } from "../terminal/output.ts";
import { safeLine, safeText } from "../terminal/text.ts";
import { textPart, toPart } from "./content.ts";
import {
  parseCallArguments,
  partsToText,
  type ToolCall,
  type ToolResult,
  type ToolSpec,
} from "./models/model.ts";
import { REQUEST_OPTIONS, type Server } from "./servers.ts";
import type { ToolApproval } from "./user.ts";

/** Both APIs limit a tool's name to this length, and to letters, digits, `_` and `-`. */
const MAX_NAME_LENGTH = 64;

const DENIED = "The user denied this call. Do not repeat it; go on without it.";

interface RegisteredTool {
  server: Server;
  tool: Tool;
  /** The name that the model sees, and the `SERVER__TOOL` name. */
  names: [string, string];
}

/** Offers the tools of all servers under names that a model can use, and runs the model's calls. */
export class ToolRegistry {
  readonly #tools: RegisteredTool[];
  readonly #approval: ToolApproval;

  constructor(servers: Server[], approval: ToolApproval) {
    this.#tools = nameTools(servers);
    this.#approval = approval;
  }

  get specs(): ToolSpec[] {
    return this.#tools.map(({ names: [name], tool }) => ({
      name,
      description: tool.description ?? tool.title ?? "",
      // OpenAI refuses an object without properties.
      schema: { ...tool.inputSchema, properties: tool.inputSchema.properties ?? {} },
    }));
  }

  /** Returns an error message if there is no tool called `name`. */
  findNameError(name: string): string | undefined {
    if (this.#find(name)) return undefined;
    const suggestion = nearest(
      name,
      this.specs.map((spec) => spec.name),
    );
    return `There is no tool "${name}".${suggestion ? ` The nearest is ${suggestion}.` : ""}`;
  }

  /** Never throws: every failure becomes an error result that the model can read. */
  async run(call: ToolCall): Promise<ToolResult> {
    const outcome = await this.#callTool(call).catch((error: unknown) => ({
      parts: [textPart(messageOf(error))],
      isError: true,
    }));
    const label = outcome.isError ? stderrColors.red("failed:") : stderrColors.green("done:");
    printNote(`  ${label} ${stderrColors.dim(safeLine(partsToText(outcome.parts), 160))}`);
    return { id: call.id, ...outcome };
  }

  #find(name: string): RegisteredTool | undefined {
    return this.#tools.find(({ names }) => names.includes(name));
  }

  async #callTool(call: ToolCall): Promise<Omit<ToolResult, "id">> {
    const registered = this.#find(call.name);
    const args = parseCallArguments(call);
    // The user approves what is printed here, so the arguments are shown in full, as they are sent.
    const title = safeLine(
      registered ? `${registered.server.name}: ${registered.tool.name}` : call.name,
    );
    printNote(
      `${stderrColors.bold(title)} ${safeText(args ? JSON.stringify(args, null, 2) : call.json)}`,
    );
    if (!registered) throw new Error(this.findNameError(call.name));
    if (!args) throw new Error("The arguments are not a JSON object. Send the call again.");
    const { server, tool, names } = registered;
    if (!server.client.transport) {
      throw new Error(`The server ${server.name} has stopped. Go on without its tools.`);
    }
    if (!(await this.#approval.approve(names))) throw new Error(DENIED);

    const {
      content,
      structuredContent,
      isError = false,
    } = await server.client.callTool({ name: tool.name, arguments: args }, REQUEST_OPTIONS);
    const parts =
      content.length > 0
        ? content.map(toPart)
        : [textPart(JSON.stringify(structuredContent ?? {}))];
    return { parts, isError };
  }
}

/** A tool keeps its own name, unless the model would see the same name for another tool. */
function nameTools(servers: Server[]): RegisteredTool[] {
  const taken = new Set<string>();
  const reserve = (wanted: string): string => {
    const sanitized = sanitizeName(wanted);
    let name = sanitized;
    for (let count = 2; taken.has(name); count += 1) {
      name = `${sanitized.slice(0, MAX_NAME_LENGTH - 6)}_${count}`;
    }
    taken.add(name);
    return name;
  };
  // Full names are reserved first, so no server can take a name that --allow means for another.
  const all = servers.flatMap((server) =>
    server.tools.map((tool) => ({
      server,
      tool,
      sanitized: sanitizeName(tool.name),
      full: reserve(`${server.name}__${tool.name}`),
    })),
  );
  return all.map(({ server, tool, sanitized, full }) => {
    const isShared = all.some((other) => other.full !== full && other.sanitized === sanitized);
    return { server, tool, names: [isShared ? full : reserve(tool.name), full] };
  });
}

function sanitizeName(name: string): string {
  return name.replace(/[^\w-]/g, "_").slice(0, MAX_NAME_LENGTH);
}
