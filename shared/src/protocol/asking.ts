import { inputRequired, inputResponse, type ServerContext } from "@modelcontextprotocol/server";
import * as z from "zod";
import { type Arguments, describeIssue } from "../arguments/input.ts";
import type { Asking } from "../define/context.ts";
import { ToolError } from "../errors.ts";
import type { JsonObject } from "../json.ts";
import { InputNeeded } from "./input-needed.ts";
import { digest, type QuestionStates } from "./question-state.ts";

const ANSWER_KEY = "answer";

interface Exchange {
  request: ServerContext;
  states: QuestionStates;
  tool: string;
  args: JsonObject;
}

/**
 * Asks through the client's own form. The question ends this run of the handler; the next run
 * finds the answer. For an older client the SDK plays the round trip as `elicitation/create`.
 */
export function askByForm(exchange: Exchange): Asking {
  const call = digest([exchange.tool, exchange.args]);
  let received: Promise<Record<string, JsonObject>> | undefined;

  return withConfirm(async (message, fields) => {
    const schema = z.object(fields);
    const form = inputRequired.elicit({ message, requestedSchema: schema });
    // An answer counts for these very words: if the preview has changed, the user is asked again.
    const question = digest(form);
    received ??= receiveAnswers(exchange, call);
    const answers = await received;
    if (!answers[question]) {
      const requestState = await exchange.states.issue({ call, question, answers });
      throw new InputNeeded(inputRequired({ inputRequests: { [ANSWER_KEY]: form }, requestState }));
    }
    const answer = schema.safeParse(answers[question], { error: describeIssue });
    if (answer.success) return answer.data;
    const problems = answer.error.issues.map(
      (issue) => `"${issue.path.join(".")}" ${issue.message}`,
    );
    throw new ToolError("invalid_arguments", `In the user's answer, ${problems.join("; ")}.`, {
      hint: "Call again to ask anew.",
    });
  });
}

/** For a client with no forms: the model relays the question, and `confirm: true` takes the defaults. */
export function askByArgument(confirmed: boolean): Asking {
  let first: string | undefined;
  return withConfirm(async (message, fields) => {
    first ??= message;
    const defaults = z.object(fields).safeParse({});
    // The argument answers the question that the user was shown, and no later one.
    if (!defaults.success || message !== first) {
      throw new ToolError(
        "unsupported",
        `This client cannot show the user a question: ${message}`,
        {
          hint: "Do it in smaller steps, or use a client that can elicit.",
        },
      );
    }
    if (!confirmed) throw new ToolError("confirmation_required", message);
    return defaults.data;
  });
}

function withConfirm(
  ask: <Shape extends z.ZodRawShape>(message: string, fields: Shape) => Promise<Arguments<Shape>>,
): Asking {
  return {
    ask,
    async confirm(preview): Promise<void> {
      const field = z.boolean().default(true).meta({ title: "Go ahead" });
      const { confirm } = await ask(preview, { confirm: field });
      if (!confirm) throw declined();
    },
  };
}

/** An answer counts only with a valid state, which proves that the question was really asked. */
async function receiveAnswers(
  { request, states }: Exchange,
  call: string,
): Promise<Record<string, JsonObject>> {
  const token = request.mcpReq.requestState();
  if (typeof token !== "string") return {};
  const { question, answers } = await states.redeem(token, call, request);
  const response = inputResponse(request.mcpReq.inputResponses, ANSWER_KEY);
  if (response.kind !== "elicit") return answers;
  if (response.action !== "accept") throw declined();
  return { ...answers, [question]: response.content ?? {} };
}

function declined(): ToolError {
  return new ToolError("declined", "The user declined, so nothing was done.");
}
