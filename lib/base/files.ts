import { existsSync } from "node:fs";
import { dirname, resolve } from "node:path";
import { InputError } from "./input_error.ts";

/** What the operating system said, without the call and path that Deno appends. */
export function systemReason(error: unknown): string {
  return (error as Error).message.replace(/ \(os error.*$/s, "").toLowerCase();
}

/**
 * Writes files, by path, making their folders as needed. Each goes beside its place first, and all
 * are moved in only once all are written, so a failure or a kill leaves no file cut short.
 *
 * @example
 * ```ts
 * import { companyFiles, simulateCompany, writeFiles } from "rowbeat";
 *
 * const { "subscriptions.csv": text } = companyFiles(simulateCompany({ customers: 100 }));
 * writeFiles({ [`${Deno.makeTempDirSync()}/subscriptions.csv`]: text });
 * ```
 */
export function writeFiles(files: Record<string, string | Uint8Array>): void {
  const drafts = new Map<string, string>();
  let current = "";
  try {
    for (const [path, contents] of Object.entries(files)) {
      Deno.mkdirSync(dirname(current = path), { recursive: true });
      const draft = `${path}.${Deno.pid}.part`;
      using file = Deno.createSync(draft);
      drafts.set(path, draft);
      if (typeof contents === "string") Deno.writeTextFileSync(draft, contents);
      else Deno.writeFileSync(draft, contents);
      file.syncSync();
    }
    for (const [path, draft] of drafts) {
      Deno.renameSync(draft, current = path);
      drafts.delete(path);
    }
  } catch (error) {
    for (const draft of drafts.values()) Deno.removeSync(draft);
    throw cannotWrite(current, error);
  }
}

/** Refuses a path that cannot be written, so that a long run does not find out at its end. */
export function expectWritable(path: string): void {
  let folder = dirname(resolve(path));
  while (!existsSync(folder)) folder = dirname(folder);
  try {
    Deno.removeSync(Deno.makeTempFileSync({ dir: folder }));
  } catch (error) {
    throw cannotWrite(path, error);
  }
}

function cannotWrite(path: string, error: unknown): InputError {
  return new InputError(`Cannot write ${path}: ${systemReason(error)}. Choose another place`);
}
