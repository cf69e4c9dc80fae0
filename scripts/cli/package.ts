// Finds Rowbeat's own files. A checkout runs its TypeScript; the npm package runs a compiled copy
// in dist/, because Deno does not strip types under node_modules.
import { fileURLToPath } from "node:url";

/** Whether this is the npm package and not a checkout. */
export const INSTALLED: boolean = import.meta.url.endsWith(".js");

const CODE = new URL("../../", import.meta.url);
const ROOT = INSTALLED ? new URL("../", CODE) : CODE;

/** A file or folder as it was written, to read or copy: `packagePath("data/sample.csv")`. */
export function packagePath(path = "."): string {
  return fileURLToPath(new URL(path, ROOT));
}

/** A module in the form that runs here, to import or start: `moduleUrl("scripts/rowbeat.ts")`. */
export function moduleUrl(path: string): URL {
  return new URL(INSTALLED ? path.replace(/\.ts$/, ".js") : path, CODE);
}
