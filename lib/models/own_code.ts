// Finding an encoder or a head, and reporting a fault in a user's own as theirs to mend.
import { deepStacks, InputError, placeIn } from "../base/mod.ts";
import { expectFinite, tf } from "../engine/mod.ts";
import { builtIn, type Encoder } from "./encoders/mod.ts";
import { formatShape } from "./scope.ts";

/** Where a worker finds a user's own code, since a function cannot be sent to it. */
export interface CodeReference {
  /** The module's URL, such as `import.meta.url`. */
  module: string;
  /** The name that it exports the code under. */
  export: string;
}

/** Whatever a user's module exports under the name. Refusals call it a `noun`. */
export async function importOwn(code: CodeReference, noun: string): Promise<unknown> {
  const missing = (why: string): InputError =>
    new InputError(`Cannot find the ${noun} "${code.export}": ${why}`);
  if (code.module === "") {
    throw missing("a saved fit holds only its name. Name the module that exports it with --code");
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

/** A built-in encoder by its name, or a user's own, whose logits are then checked at each use. */
export async function loadEncoder(
  encoder: string | CodeReference,
  architecture?: Record<string, unknown>,
): Promise<Encoder> {
  if (typeof encoder === "string") return builtIn(encoder, architecture).encoder;
  const found = await importOwn(encoder, "encoder");
  if (typeof found !== "function") {
    throw new InputError(
      `Cannot find the encoder "${encoder.export}": ${encoder.module} must export a function of that name`,
    );
  }
  return (scope, batch) => {
    using _stacks = deepStacks();
    const logits: unknown = found(scope, batch);
    const wanted = [batch.row.shape[0], scope.outputs];
    const shape = logits instanceof tf.Tensor ? logits.shape : undefined;
    if (!shape || !tf.util.arraysEqual(shape, wanted)) {
      const given = shape ? `has ${formatShape(shape)}` : "it returns no tensor";
      throw new InputError(`its logits must have shape ${formatShape(wanted)}, and ${given}`);
    }
    const why = "its logits must be finite, and are not. Look for a division by zero";
    expectFinite(logits as tf.Tensor, () => new InputError(why));
    return logits as tf.Tensor;
  };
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
  const line = placeIn(code.module, error);
  const place = line ? ` (${line})` : "";
  const reason = firstLine(error).replace(/^Cannot run the layer ("[^"]*"):/, "in the layer $1,");
  return new InputError(`Cannot run the ${noun} "${code.export}"${place}: ${reason}`);
}

function firstLine(error: unknown): string {
  return (error instanceof Error ? error.message : String(error)).split("\n")[0];
}
