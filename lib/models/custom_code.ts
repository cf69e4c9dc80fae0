// Importing a custom encoder or head, and reporting a fault in it as an error in the user's code.
import { unescape } from "node:querystring";
import { type CodeReference, InputError, LIB_URL, placeIn } from "../base/mod.ts";

let allowed: boolean | string = true;

/** Sets what this thread may import: any module, none, or this one in place of any that is named. */
export function allowCode(code: boolean | string): void {
  allowed = code;
}

/** The code that a reference holds, or that its module exports. Refusals call it a `noun`. */
export async function importCustom(code: CodeReference, noun: string): Promise<unknown> {
  if (code.held) return code.held();
  const missing = (why: string): InputError =>
    new InputError(`Cannot find the ${noun} "${code.export}": ${why}`);
  if (allowed === false) {
    throw new InputError(
      `Cannot run the ${noun} "${code.export}": a worker runs no code that a job names. ` +
        "If you trust all who can reach the queue, start the workers with --code",
    );
  }
  if (allowed !== true) code = { ...code, module: allowed };
  if (code.module === "") {
    throw missing(
      "a saved fit holds only its name. Name the module that exports it with --code, or give " +
        `loadFit the code itself, as { code: { ${JSON.stringify(code.export)}: ... } }`,
    );
  }
  // `import` would look for it beside this file.
  if (code.module.startsWith(".")) {
    throw missing(`its module must be a URL. Give import.meta.resolve("${code.module}")`);
  }
  const module = await import(code.module).catch((error) => {
    throw missing(`${code.module} must load, and fails with: ${firstLine(error)}`);
  });
  return module[code.export];
}

/**
 * What to throw for an error met while a user's code ran, forwards or backwards. A stack trace from a
 * worker shows little but TensorFlow.js, so a user gets its name and their own line.
 */
export function blame(code: string | CodeReference, error: unknown, noun = "encoder"): unknown {
  if (error instanceof RangeError && error.message.startsWith("WebAssembly.Memory.grow")) {
    return new InputError(
      "Cannot run the network: a batch must fit in 4 GB, and does not. " +
        "Give a smaller --batch-size, or coarser --grains",
    );
  }
  if (typeof code === "string") return error;
  // A head's fault passes through the encoder's training.
  if (firstLine(error).startsWith("Cannot run the head")) return error;
  const line = placeIn(code.held ? callerIn(error) : code.module, error);
  const place = line ? ` (${line})` : "";
  const reason = firstLine(error).replace(
    /^Cannot run (the layer "[^"]*"|a layer [^:]*):/,
    "in $1,",
  );
  return new InputError(`Cannot run the ${noun} "${code.export}"${place}: ${reason}`);
}

/** A function has no module, so it is taken to be the innermost file that is not a library's. */
function callerIn(error: unknown): string {
  const frames = String(Object(error).stack).matchAll(/^ +at (?!async ).*?(file:.*):\d+:\d+/gm);
  const urls = Array.from(frames, ([, url]) => url);
  const ours = unescape(LIB_URL.href);
  return urls.find((url) => !unescape(url).startsWith(ours) && !/\/@tensorflow[/+]/.test(url)) ??
    "no file";
}

function firstLine(error: unknown): string {
  return (error instanceof Error ? error.message : String(error)).split("\n")[0];
}
