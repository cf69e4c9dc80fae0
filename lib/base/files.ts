import { existsSync, rmSync } from "node:fs";
import { dirname, join, resolve } from "node:path";
import { InputError } from "./input_error.ts";
import { lockFile } from "./lock.ts";

const DRAFT_ENDING = ".rowbeat-draft";

/** What the operating system said, without the call and path that Deno appends. */
export function systemReason(error: unknown): string {
  return (error as Error).message.replace(/ \(os error.*$/s, "").toLowerCase();
}

/**
 * Writes files, by path, making their folders as needed. Each goes beside its place first, and all
 * are moved in, in order, only once all are written, so a failure or a kill leaves no file cut
 * short. The paths in `replacing` are removed just before the first move.
 *
 * @example
 * ```ts
 * import { companyFiles, simulateCompany, writeFiles } from "rowbeat";
 *
 * const { "subscriptions.csv": text } = companyFiles(simulateCompany({ customers: 100 }));
 * writeFiles({ [`${Deno.makeTempDirSync()}/subscriptions.csv`]: text });
 * ```
 */
export function writeFiles(
  files: Record<string, string | Uint8Array>,
  { replacing = [] }: { replacing?: string[] } = {},
): void {
  using drafts = new DisposableStack();
  for (const [path, contents] of Object.entries(files)) {
    writing(path, () => {
      expectNoFolder(path);
      Deno.mkdirSync(dirname(path), { recursive: true });
      const { file } = drafts.use(lockFile(path + DRAFT_ENDING));
      const bytes = typeof contents === "string" ? new TextEncoder().encode(contents) : contents;
      file.truncateSync();
      for (let at = 0; at < bytes.length;) at += file.writeSync(bytes.subarray(at));
      file.syncSync();
    });
  }
  for (const path of replacing) writing(path, () => rmSync(path, { force: true }));
  for (const path of Object.keys(files)) {
    writing(path, () => Deno.renameSync(path + DRAFT_ENDING, path));
  }
}

/**
 * Keeps other runs out of a folder, which is made if need be, until it is disposed of. The lock's
 * empty file stays for good, so a process has nothing to tidy and any signal may end it at once.
 */
export function lockFolder(folder: string): Disposable {
  return writing(folder, () => {
    Deno.mkdirSync(folder, { recursive: true });
    return lockFile(join(folder, ".rowbeat-lock")).file;
  });
}

/** Refuses a path that cannot be written, so that a long run does not find out at its end. */
export function expectWritable(path: string): void {
  let folder = dirname(resolve(path));
  while (!existsSync(folder)) folder = dirname(folder);
  writing(path, () => {
    expectNoFolder(path);
    Deno.removeSync(Deno.makeTempFileSync({ dir: folder }));
  });
}

function expectNoFolder(path: string): void {
  if (existsSync(path) && Deno.statSync(path).isDirectory) throw new Error("it is a directory");
}

function writing<T>(path: string, act: () => T): T {
  try {
    return act();
  } catch (cause) {
    const reason = systemReason(cause);
    throw new InputError(`Cannot write ${path}: ${reason}. Choose another place`, { cause });
  }
}
