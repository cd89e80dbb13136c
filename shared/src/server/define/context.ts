import type * as z from "zod";
import type { JsonObject } from "../../util/json.ts";
import type { Logger } from "../../util/log.ts";
import type { Arguments } from "../input/input.ts";

/** What the library gives every handler, in addition to the server's own services. */
export interface CallContext {
  /** Aborts at the deadline, on cancellation and at shutdown. Pass it to whatever does the work. */
  signal: AbortSignal;
  /** The output limit in characters. A handler can use it to stop reading early. */
  maxOutput: number;
  log: Logger;
  /** The authenticated caller of an HTTP request. Use it to keep each caller's data separate. */
  caller: string | undefined;
  /** Reports progress if the client asked for it. Reports are throttled, so call it freely. */
  progress(done: number, total?: number, message?: string): void;
}

/**
 * The functions with which a handler asks the user. The handler runs again from its start when the
 * answer arrives. So ask before you change anything, and do not catch what these functions throw.
 */
export interface Elicitation {
  /**
   * Asks for flat fields of text, numbers, booleans and choices. Throws `declined` if the user
   * refuses. `key` names the question in the protocol, for a client that answers automatically.
   */
  ask<Shape extends z.ZodRawShape>(
    message: string,
    fields: Shape,
    key?: string,
  ): Promise<Arguments<Shape>>;
  /** Returns only after the user has agreed to `preview`. */
  confirm(preview: string): Promise<void>;
}

/** Creates the elicitation functions. It needs the arguments, as an answer is valid only for them. */
export type ElicitationFactory = (args: JsonObject, confirmedByArgument: boolean) => Elicitation;

/**
 * Makes a service fail to compile if the library would overwrite it in a handler's context. A
 * service called `log` is allowed if it is a `Logger`, and then replaces the library's logger.
 */
export type WithoutReservedNames = { log?: Logger } & {
  [Name in Exclude<keyof (CallContext & Elicitation), "log">]?: {
    "The library gives this name to every handler. Rename the service.": never;
  };
};

/** Suggests values for an argument. The library keeps the values that start with the typed text. */
export type Completer<Services> = (
  typed: string,
  context: Services & CallContext,
  otherArguments: Record<string, string>,
) => readonly string[] | Promise<readonly string[]>;

export type Completers<Services, Name extends PropertyKey = string> = Partial<
  Record<Name, Completer<Services>>
>;

/** Works like `{ ...base, ...extra }`, but keeps the methods and getters of a class instance. */
export function extendContext<Base, Extra>(base: Base, extra: Extra): Base & Extra {
  return Object.setPrototypeOf({ ...base, ...extra }, forwardInheritedMembers(base));
}

/** Methods are bound to the instance, because private fields work only on the instance itself. */
function forwardInheritedMembers(instance: unknown): object {
  const source: object = Object(instance);
  let prototype: object | null = Object.getPrototypeOf(source);
  if (prototype === Object.prototype) return Object.prototype;

  const forwarders = {};
  for (
    ;
    prototype && prototype !== Object.prototype;
    prototype = Object.getPrototypeOf(prototype)
  ) {
    for (const key of Reflect.ownKeys(prototype)) {
      if (Object.hasOwn(forwarders, key)) continue;
      Object.defineProperty(forwarders, key, {
        get(): unknown {
          const member: unknown = Reflect.get(source, key);
          return typeof member === "function" ? member.bind(source) : member;
        },
        set: (value: unknown) => Reflect.set(source, key, value),
      });
    }
  }
  return forwarders;
}
