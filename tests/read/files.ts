import { rejects } from "node:assert/strict";
import { dirname, join } from "node:path";
import { InputError } from "../../lib/base/mod.ts";
import type { Dataset } from "../../lib/events/mod.ts";
import { readDataset, type ReadOptions } from "../../lib/read/mod.ts";

/** Writes files to a temporary folder and reads the one at `target`, or the folder. */
export async function readFiles(
  files: Record<string, string | Uint8Array>,
  target = "",
  options: ReadOptions = {},
): Promise<Dataset> {
  const folder = await Deno.makeTempDir();
  try {
    for (const [name, content] of Object.entries(files)) {
      await Deno.mkdir(dirname(join(folder, name)), { recursive: true });
      const bytes = typeof content === "string" ? new TextEncoder().encode(content) : content;
      await Deno.writeFile(join(folder, name), bytes);
    }
    return await readDataset(join(folder, target), options);
  } finally {
    await Deno.remove(folder, { recursive: true });
  }
}

export function readText(content: string | Uint8Array, options?: ReadOptions): Promise<Dataset> {
  return readFiles({ "log.csv": content }, "log.csv", options);
}

export async function refuses(reading: Promise<unknown>, message: RegExp): Promise<void> {
  await rejects(reading, InputError);
  await rejects(reading, message);
}
