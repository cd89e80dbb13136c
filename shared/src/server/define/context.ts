import type * as z from "zod";
import type { JsonObject } from "../../util/json.ts";
import type { Logger } from "../../util/log.ts";
import type { Arguments } from "../input/input.ts";

/** What the library hands every handler, beside the server's own services. */
export interface CallContext {
  /** Fires at the deadline, on cancellation and at shutdown. Pass it to whatever does the work. */
  signal: AbortSignal;
  /** The output cap in characters, for a handler that can stop reading early. */
  maxOutput: number;
  log: Logger;
  /** Who is calling, where HTTP has authenticated them. Keep what callers must not share apart by it. */
  caller: string | undefined;
  /** Reports progress if the client asked for it. It is throttled, so call it freely. */
  progress(done: number, total?: number, message?: string): void;
}

/**
 * How a tool with `asks: true` reaches the user. The handler runs again from its start when an
 * answer arrives, so ask before changing anything, and let what these throw pass.
 */
export interface Asking {
  /**
   * Asks for flat fields of text, numbers, booleans and choices. Throws `declined` on a refusal.
   * `key` names the question on the wire, for a client that fills some in by itself.
   */
  ask<Shape extends z.ZodRawShape>(
    message: string,
    fields: Shape,
    key?: string,
  ): Promise<Arguments<Shape>>;
  /** Returns only once the user has agreed to `preview`. */
  confirm(preview: string): Promise<void>;
}

/** Makes the asking helpers once the arguments, to which an answer is bound, are known. */
export type AskingFactory = (args: JsonObject, confirmedByArgument: boolean) => Asking;

/** Suggests values for an argument. The library keeps those that match what was typed. */
export type Completer<Services> = (
  typed: string,
  context: Services & CallContext,
  otherArguments: Record<string, string>,
) => readonly string[] | Promise<readonly string[]>;

export type Completers<Services, Name extends PropertyKey = string> = Partial<
  Record<Name, Completer<Services>>
>;
