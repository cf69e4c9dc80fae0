// Compiles the package's dist/ folder. npm runs this file when it installs from a git URL.
import { execFileSync } from "node:child_process";
import { cpSync, existsSync, globSync, rmSync, statSync } from "node:fs";
import { dirname, join } from "node:path";
import config from "../../deno.json" with { type: "json" };
import { packagePath } from "../cli/package.ts";

/** The files that run in the package, and those that they keep beside them. */
export function shippedCode(): string[] {
  return globSync("{lib,scripts,weeks,capstone}/**", {
    cwd: packagePath(),
    exclude: ["scripts/dev/**", "scripts/task.ts", "**/starter.*"],
  }).filter((file) => statSync(packagePath(file)).isFile());
}

/** Writes a mirror of the shipped code to `dist`: JavaScript, the library's types, other files. */
export function compile(dist: string): void {
  const files = shippedCode();
  const modules = files.filter((file) => file.endsWith(".ts"));
  rmSync(dist, { recursive: true, force: true });
  // The copy has settings of its own: declarations cannot be written while those of other packages
  // are checked.
  const source = Deno.makeTempDirSync();
  try {
    for (const file of [...files, "deno.lock"]) cpSync(packagePath(file), join(source, file));
    const settings = { ...config, compilerOptions: { skipLibCheck: true } };
    Deno.writeTextFileSync(join(source, "deno.json"), JSON.stringify(settings));
    const transpile = (...args: string[]): unknown =>
      execFileSync(Deno.execPath(), ["transpile", "--quiet", "--outdir", dist, ...args], {
        cwd: source,
        stdio: ["ignore", "ignore", "inherit"],
      });
    transpile(...modules);
    // Only its own compiler knows the types of the kernels' AssemblyScript.
    const typed = modules.filter((file) => file.startsWith("lib") && !file.includes("assembly"));
    transpile("--declaration", ...typed);
  } finally {
    rmSync(source, { recursive: true });
  }
  for (const file of globSync("**/*.{js,d.ts}", { cwd: dist })) relink(join(dist, file));
  for (const file of files) {
    if (!modules.includes(file)) cpSync(packagePath(file), join(dist, file));
  }
}

/** Points each relative path to a module, in an import or a worker's URL, at its compiled form. */
function relink(file: string): void {
  const text = Deno.readTextFileSync(file)
    // This line names the folder that the build ran in.
    .replace(/^\/\/\/ <amd-module .*\n/m, "")
    .replace(
      /"(\.\.?\/[^"\n]*)\.ts"/g,
      (literal, path) => existsSync(join(dirname(file), `${path}.js`)) ? `"${path}.js"` : literal,
    );
  Deno.writeTextFileSync(file, text);
}

if (import.meta.main) compile(packagePath("dist"));
