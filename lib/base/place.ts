// Where in a user's own file an error arose.
import { unescape } from "node:querystring";

/** Keeps long stack traces until disposed. The default of ten frames ends inside TensorFlow.js. */
export function deepStacks(): Disposable {
  const limit = Error.stackTraceLimit;
  Error.stackTraceLimit = 100;
  return { [Symbol.dispose]: () => void (Error.stackTraceLimit = limit) };
}

/** The innermost line of the module `url` in an error's stack, as "starter.ts, line 12". */
export function placeIn(url: string, error: unknown): string | undefined {
  // A URL escapes spaces and accents, and a stack trace escapes only some of them.
  const [module, stack] = [url, String(Object(error).stack)].map((text) => unescape(text));
  const line = stack.split(`${module}:`)[1]?.match(/^\d+/)?.[0];
  return line && `${module.split("/").at(-1)}, line ${line}`;
}
