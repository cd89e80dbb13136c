import { inputRequired, inputResponse, type ServerContext } from "@modelcontextprotocol/server";
import * as z from "zod";
import { ToolError } from "../../util/errors.ts";
import type { JsonObject } from "../../util/json.ts";
import type { Asking, AskingFactory } from "../define/context.ts";
import { type Arguments, describeIssue } from "../input/input.ts";
import { digest, type QuestionStates } from "../store/request-state.ts";
import { canShowForms } from "./client.ts";
import type { Connection } from "./connection.ts";
import { InputNeeded } from "./input-needed.ts";

const DEFAULT_KEY = "answer";

interface Exchange {
  request: ServerContext;
  states: QuestionStates;
  /** A digest of who is calling what, with which arguments. */
  call: string;
}

type Ask = <Shape extends z.ZodRawShape>(
  message: string,
  fields: Shape,
  key: string,
) => Promise<Arguments<Shape>>;

/** How the tool or prompt `name` reaches the user of this request's client. */
export function askingFor<Services>(
  { server, runtime }: Connection<Services>,
  request: ServerContext,
  name: string,
): AskingFactory {
  return (args, isConfirmed) => {
    const call = digest([runtime.name, runtime.caller, request.mcpReq.method, name, args]);
    const exchange = { request, states: runtime.questions, call };
    // A client that can ask the user always does, so that a model cannot confirm for them.
    return withConfirm(
      canShowForms(server, request) ? askByForm(exchange) : askByArgument(exchange, isConfirmed),
    );
  };
}

/**
 * Asks through the client's own form. The question ends this run of the handler; the next run
 * finds the answer. For an older client the SDK plays the round trip as `elicitation/create`.
 */
function askByForm(exchange: Exchange): Ask {
  const { call } = exchange;
  let received: Promise<Record<string, JsonObject>> | undefined;

  return async (message, fields, key) => {
    const schema = z.object(fields);
    const form = inputRequired.elicit({ message, requestedSchema: schema });
    // An answer counts for these very words: if the preview has changed, the user is asked again.
    const question = digest(form);
    received ??= receiveAnswers(exchange);
    const answers = await received;
    if (!answers[question]) {
      const requestState = await exchange.states.issue({ call, question, key, answers });
      throw new InputNeeded(inputRequired({ inputRequests: { [key]: form }, requestState }));
    }
    const answer = schema.safeParse(answers[question], { error: describeIssue });
    if (answer.success) return answer.data;
    const problems = answer.error.issues.map(
      (issue) => `"${issue.path.join(".")}" ${issue.message}`,
    );
    throw new ToolError("invalid_arguments", `In the user's answer, ${problems.join("; ")}.`, {
      hint: "Call again to ask anew.",
    });
  };
}

/** For a client with no forms: the model relays the question, and `confirm: true` takes the defaults. */
function askByArgument({ states, call }: Exchange, isConfirmed: boolean): Ask {
  let first: string | undefined;
  return async (message, fields) => {
    first ??= message;
    const defaults = z.object(fields).safeParse({});
    // The argument answers the question that the user was shown, and no later one.
    if (!defaults.success || message !== first) {
      throw new ToolError(
        "unsupported",
        `This client cannot show the user a question: ${message}`,
        { hint: "Do it in smaller steps, or use a client that can elicit." },
      );
    }
    // The argument does not say which preview the user saw, and the data may have changed since.
    const question = digest(message);
    const shown = (await states.ledger.swapShown(call, question)) ?? question;
    if (!isConfirmed) throw new ToolError("confirmation_required", message);
    if (shown !== question) {
      throw new ToolError(
        "confirmation_required",
        `The data has changed since the preview. ${message}`,
      );
    }
    await states.ledger.swapShown(call, undefined);
    return defaults.data;
  };
}

function withConfirm(ask: Ask): Asking {
  return {
    ask: (message, fields, key = DEFAULT_KEY) => ask(message, fields, key),
    async confirm(preview): Promise<void> {
      const field = z.boolean().default(true).meta({ title: "Go ahead" });
      const { confirm } = await ask(preview, { confirm: field }, DEFAULT_KEY);
      if (!confirm) throw declined();
    },
  };
}

/** An answer counts only with a valid state, which proves that the question was really asked. */
async function receiveAnswers({
  request,
  states,
  call,
}: Exchange): Promise<Record<string, JsonObject>> {
  const token = request.mcpReq.requestState();
  if (typeof token !== "string") return {};
  const { question, key, answers } = await states.redeem(token, call, request);
  const response = inputResponse(request.mcpReq.inputResponses, key);
  if (response.kind !== "elicit") return answers;
  if (response.action !== "accept") throw declined();
  return { ...answers, [question]: response.content ?? {} };
}

function declined(): ToolError {
  return new ToolError("declined", "The user declined, so nothing was done.");
}
