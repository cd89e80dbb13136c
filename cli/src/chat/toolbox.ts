import type { Tool } from "@modelcontextprotocol/client";
import { messageOf } from "@org/mcp-shared/errors";
import { nearest } from "@org/mcp-shared/nearest";
import { printNote, stderrColors } from "../terminal/output.ts";
import { safeLine, safeText } from "../terminal/safe-text.ts";
import type { Consent } from "./consent.ts";
import { partOf, textPart } from "./content.ts";
import { REQUEST, type Server } from "./servers.ts";
import {
  argumentsOf,
  type ToolCall,
  type ToolResult,
  type ToolSpec,
  textOf,
} from "./transcript.ts";

/** Both APIs take letters, digits, `_` and `-`, and this many at most. */
const MAX_NAME_LENGTH = 64;

const DENIED = "The user denied this call. Do not repeat it; go on without it.";

interface Offer {
  server: Server;
  tool: Tool;
  /** The one that the model is told, then SERVER__TOOL. */
  names: [string, string];
}

/** The tools of all the servers, under names that a model can use. */
export class Toolbox {
  readonly #offers: Offer[];
  readonly #consent: Consent;

  constructor(servers: Server[], consent: Consent) {
    this.#offers = nameTools(servers);
    this.#consent = consent;
  }

  get specs(): ToolSpec[] {
    return this.#offers.map(({ names: [name], tool }) => ({
      name,
      description: tool.description ?? tool.title ?? "",
      // OpenAI refuses an object without properties.
      schema: { ...tool.inputSchema, properties: tool.inputSchema.properties ?? {} },
    }));
  }

  /** Why `name` is no tool, if it is none. */
  objectionTo(name: string): string | undefined {
    if (this.#find(name)) return undefined;
    const meant = nearest(
      name,
      this.specs.map((spec) => spec.name),
    );
    return `There is no tool "${name}".${meant ? ` The nearest is ${meant}.` : ""}`;
  }

  /** Never throws: whatever goes wrong is a result that the model can read. */
  async run(call: ToolCall): Promise<ToolResult> {
    const outcome = await this.#attempt(call).catch((error: unknown) => ({
      parts: [textPart(messageOf(error))],
      isError: true,
    }));
    const mark = outcome.isError ? stderrColors.red("failed:") : stderrColors.green("done:");
    printNote(`  ${mark} ${stderrColors.dim(safeLine(textOf(outcome.parts), 160))}`);
    return { id: call.id, ...outcome };
  }

  #find(name: string): Offer | undefined {
    return this.#offers.find(({ names }) => names.includes(name));
  }

  async #attempt(call: ToolCall): Promise<Omit<ToolResult, "id">> {
    const offer = this.#find(call.name);
    const args = argumentsOf(call);
    // The arguments are shown whole, and as they will be sent.
    const title = safeLine(offer ? `${offer.server.name}: ${offer.tool.name}` : call.name);
    printNote(
      `${stderrColors.bold(title)} ${safeText(args ? JSON.stringify(args, null, 2) : call.json)}`,
    );
    if (!offer) throw new Error(this.objectionTo(call.name));
    if (!args) throw new Error("The arguments are not a JSON object. Send the call again.");
    const { server, tool, names } = offer;
    if (!server.client.transport) {
      throw new Error(`The server ${server.name} has stopped. Go on without its tools.`);
    }
    if (!(await this.#consent.permits(names))) throw new Error(DENIED);

    const {
      content,
      structuredContent,
      isError = false,
    } = await server.client.callTool({ name: tool.name, arguments: args }, REQUEST);
    const parts =
      content.length > 0
        ? content.map(partOf)
        : [textPart(JSON.stringify(structuredContent ?? {}))];
    return { parts, isError };
  }
}

/** A tool keeps its own name, unless another has it too, or one that is spelt alike for the model. */
function nameTools(servers: Server[]): Offer[] {
  const taken = new Set<string>();
  const claim = (wanted: string): string => {
    const plain = plainName(wanted);
    let name = plain;
    for (let count = 2; taken.has(name); count += 1) {
      name = `${plain.slice(0, MAX_NAME_LENGTH - 6)}_${count}`;
    }
    taken.add(name);
    return name;
  };
  // The full names come first, so that no server can take one that --allow means for another.
  const all = servers.flatMap((server) =>
    server.tools.map((tool) => ({
      server,
      tool,
      plain: plainName(tool.name),
      full: claim(`${server.name}__${tool.name}`),
    })),
  );
  return all.map(({ server, tool, plain, full }) => {
    const isShared = all.some((other) => other.full !== full && other.plain === plain);
    return { server, tool, names: [isShared ? full : claim(tool.name), full] };
  });
}

function plainName(name: string): string {
  return name.replace(/[^\w-]/g, "_").slice(0, MAX_NAME_LENGTH);
}
