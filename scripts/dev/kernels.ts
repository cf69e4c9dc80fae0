// Builds lib/engine/kernels.wasm and its TypeScript signatures from the AssemblyScript source.
// With --check it writes nothing, and fails if the committed files differ from the build.
import asc from "assemblyscript/asc";
import { Buffer } from "node:buffer";
import { existsSync, readFileSync, writeFileSync } from "node:fs";

const WASM = "lib/engine/kernels.wasm";
const SIGNATURES = "lib/engine/signatures.ts";
const FLAGS = "-O3 --noAssert --runtime stub --enable simd,relaxed-simd,threads --bindings raw " +
  "--importMemory --noExportMemory --sharedMemory --initialMemory 1 --maximumMemory 65536";

/** `// @unroll N` above a `for` loop whose head is on one line. Its body ends at the same indent. */
const UNROLLED = /^( *)\/\/ @unroll (\d+)\n\1(for \([^;]*; ([^;]*); (.*)\)) \{\n([^]*?)^\1\}/gm;

/** `// @row` above a loop over the vectors of a row, on one line or with a body that ends at the same indent. */
const ROW = /^( *)\/\/ @row\n\1(for \(let j = 0; j < ([^;]*); j \+= 4\)) (\{\n[^]*?^\1\}|.*)/gm;

/** Most widths come in sixteens. Such a row is taken four vectors at a time, with no care at its end. */
function inSixteens(...[, , head, width, body]: string[]): string {
  const whole = body.replace(/\b(put|within)\(/g, "$1Whole(");
  const four = [0, 4, 8, 12].map((lane) => `{ const j = part + ${lane}; ${whole} }`).join("");
  return `if ((${width}) & 15) { ${head} ${body} }
    else for (let part = 0; part < ${width}; part += 16) { ${four} }`;
}

/** What `put` and `within` come to there. */
const WHOLE = `
  @inline function putWhole(to: usize, j: i32, end: i32, x: v128): void { v128.store(to + (<usize> j << 2), x); }
  @inline function withinWhole(j: i32, end: i32, x: v128): v128 { return x; }`;

/** Acts on the hints that the source writes as comments. None changes a result. */
function withHints(source: string): string {
  const unroll = (...[, , times, head, test, step, body]: string[]): string =>
    `${head} {${Array(Number(times)).fill(`{${body}}`).join(`${step}; if (!(${test})) break;`)}}`;
  const inlined = source.replaceAll("// @inline", "@inline");
  return inlined.replace(UNROLLED, unroll).replace(ROW, inSixteens) + WHOLE;
}

const built = new Map<string, string | Uint8Array>();
const { error } = await asc.main(
  ["lib/engine/assembly/index.ts", "--outFile", WASM, ...FLAGS.split(" ")],
  {
    stderr: { write: (text: string | Uint8Array) => console.error(String(text)) },
    readFile: (path) => existsSync(path) ? withHints(readFileSync(path, "utf8")) : null,
    writeFile: (path, contents) => void built.set(path, contents),
  },
);
if (error) throw error;

const declarations = built.get(WASM.replace(".wasm", ".d.ts")) as string;
const methods = [...declarations.matchAll(/^ {2}export function (.*)$/gm)].map(([, line]) => line);
const signatures = `// Written by \`deno task kernels\` from assembly/, which explains each kernel.
// deno-fmt-ignore-file

/** What kernels.wasm exports. */
export interface Kernels {
  ${methods.join("\n  ")}
}
`;

for (const [path, contents] of [[WASM, built.get(WASM)!], [SIGNATURES, signatures]] as const) {
  if (!Deno.args.includes("--check")) writeFileSync(path, contents);
  else if (!readFileSync(path).equals(Buffer.from(contents))) {
    console.error(`${path} does not match its source: run deno task kernels`);
    Deno.exitCode = 1;
  }
}
