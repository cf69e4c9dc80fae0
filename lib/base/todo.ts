// What a course starter needs in order to run before it is finished.
import { deepStacks, placeIn } from "./place.ts";

/** The name of the error that {@linkcode todo} throws. */
const UNFINISHED = "Unfinished";

/**
 * Stands for code that is not written yet. `unused` takes the parameters that the finished code
 * will need, so that the linter does not report them.
 *
 * @example
 * ```ts
 * import { todo } from "rowbeat";
 *
 * export function double(x: number): number {
 *   return todo("return twice x", x);
 * }
 * ```
 */
export function todo(what: string, ..._unused: unknown[]): never {
  throw Object.assign(new Error(what), { name: UNFINISHED });
}

/** How one try at a task ended. */
export interface Attempt {
  /** `to do` is a task that still calls {@linkcode todo}. */
  state: "done" | "to do" | "failed";
  /** What it returned, what is to do, or what went wrong and on which line. */
  text: string;
}

/**
 * Runs unfinished code. A failure is told by its message and the innermost line of `url`, the
 * module being written, in place of a stack trace.
 *
 * @example
 * ```ts
 * import { attempt, todo } from "rowbeat";
 *
 * console.log(await attempt(() => todo("write it"), import.meta.url));
 * ```
 */
export async function attempt(task: () => unknown, url: string): Promise<Attempt> {
  using _stacks = deepStacks();
  try {
    return { state: "done", text: shown(await task()) };
  } catch (thrown) {
    const error = thrown instanceof Error ? thrown : new Error(String(thrown));
    if (error.name === UNFINISHED) return { state: "to do", text: error.message };
    const place = placeIn(url, error);
    return { state: "failed", text: place ? `${place}: ${error.message}` : error.message };
  }
}

function shown(result: unknown): string {
  if (typeof result === "string" || typeof result === "number") return String(result);
  if (result === undefined) return "";
  const { shape } = Object(result);
  if (Array.isArray(shape)) return `a tensor of shape [${shape.join(", ")}]`;
  return Deno.inspect(result, { depth: 2, iterableLimit: 12, breakLength: 90 });
}

/**
 * Tries each task of a starter, by title. Returns what each gave or what is still to do.
 *
 * @example
 * ```ts
 * import { todo, tryTasks } from "rowbeat";
 *
 * console.log(await tryTasks({ "1. Add": () => 1 + 1, "2. Divide": () => todo("divide") }));
 * ```
 */
export async function tryTasks(tasks: Record<string, () => unknown>): Promise<string> {
  const lines: string[] = [];
  let left = 0;
  for (const [title, task] of Object.entries(tasks)) {
    const { state, text } = await attempt(task, Deno.mainModule);
    if (state !== "done") left++;
    lines.push(`${title}: ${state === "done" ? "runs" : state}`);
    if (text) lines.push(text.replace(/^/gm, "   "));
  }
  const total = Object.keys(tasks).length;
  const ending = left > 0
    ? `${left} of ${total} still to do.`
    : "Every task runs. The `learn` command checks whether each is right.";
  return [...lines, "", ending].join("\n");
}
