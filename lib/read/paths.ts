// From what the user typed to the files that it names.
import { globSync, readdirSync, type Stats, statSync } from "node:fs";
import { basename, dirname, join, resolve } from "node:path";
import { unescape } from "node:querystring";
import { InputError } from "../base/mod.ts";

/** A file or pipe to read. `keys` holds the values that folders such as `month=3` give its rows. */
export type Input = { path: string; isFile: boolean; keys: Map<string, string> };

/** What messages call `-`. */
export const STDIN = "standard input";
const isData = (path: string): boolean => !/^([._]|~\$)/.test(basename(path));

/** What messages call the data at some paths. */
export function nameOf([first, ...others]: readonly string[]): string {
  const name = first === "-" || first === "/dev/stdin" ? STDIN : first;
  return others.length > 0 ? `${name} and ${others.length} more` : name;
}

/** The files at some paths, each once. A path is a pattern only if nothing has that very name. */
export function findInputs(paths: readonly string[]): Input[] {
  const inputs = paths.flatMap((path) => {
    if (nameOf([path]) === STDIN) {
      return { path: STDIN, isFile: false, keys: new Map() };
    }
    const isPattern = /[*?[{]/.test(path) && !inspectPath(path);
    const found = isPattern
      ? atPath(path, () => globSync(path)).filter(isData).sort().flatMap((at) => filesAt(at, at))
      : filesAt(path, paths.length > 1 ? path : "");
    if (found.length > 0) return found;
    const cause = isPattern ? "no file matches it" : "the folder has no files of data";
    throw new InputError(`Cannot read ${path}: ${cause}. Check the path`);
  });
  return [...new Map(inputs.map((input) => [resolve(input.path), input])).values()];
}

/** The file at `path`, or all below it. `keyed` is the end of the path that may hold keys. */
function filesAt(path: string, keyed: string): Input[] {
  const info = inspectPath(path);
  if (!info) throw new InputError(`Cannot read ${path}: no such file or folder. Check the path`);
  if (!info.isDirectory()) {
    const keys = [...dirname(keyed).matchAll(/([^/\\=]+)=([^/\\]*)/g)].map(([, key, value]) =>
      [unescape(key), value === "__HIVE_DEFAULT_PARTITION__" ? "" : unescape(value)] as const
    );
    return [{ path, isFile: info.isFile(), keys: new Map(keys) }];
  }
  const names = namesIn(path);
  if (names.includes("_delta_log")) {
    throw new InputError(
      `Cannot read ${path}: it is a Delta table, whose files also hold deleted rows. Export it`,
    );
  }
  return names.filter(isData).flatMap((name) => filesAt(join(path, name), join(keyed, name)));
}

/** The names in a folder, in order. Anything else has none. */
export function namesIn(path: string): string[] {
  if (nameOf([path]) === STDIN || !inspectPath(path)?.isDirectory()) return [];
  return atPath(path, () => readdirSync(path).sort());
}

function inspectPath(path: string): Stats | undefined {
  return atPath(path, () => statSync(path, { throwIfNoEntry: false }));
}

/** Asks the system about a path, and says what stood in the way. */
export function atPath<T>(path: string, ask: () => T): T {
  try {
    return ask();
  } catch (cause) {
    const reason = cause instanceof Deno.errors.NotCapable
      ? "it is outside the permissions that Deno was given. Copy it to an ordinary folder, " +
        "pipe it in and give - as the path, or use deno run -A"
      : `${(cause as Error).message}. Check the path and its permissions`;
    throw new InputError(`Cannot read ${path}: ${reason}`, { cause });
  }
}
