import { spawn } from "node:child_process";
import { basename, resolve } from "node:path";
import { createInterface } from "node:readline";
import { pathToFileURL } from "node:url";
import { stripVTControlCharacters } from "node:util";
import type { Attempt } from "rowbeat";
import { moduleUrl } from "../cli/package.ts";
import { MARK, type Report } from "./checker.ts";
import { runArguments } from "./course.ts";

/** How a check ended, with the first lines that the student's code printed during it. */
export type Outcome = Attempt & { printed: string[] };

/** Either why the file does not load, or an outcome for each task. */
export type Checked = { broken?: Outcome; outcomes: Outcome[] };

/** The student's file, and the course folder whose checks it gets. */
type Work = { folder: string; file: string };

const PRINTED_LINES = 20;

/** Runs the named tasks' checks, giving each `seconds`. A task that hangs or exits fails alone. */
export async function check(
  work: Work,
  { names, seconds }: { names: string[]; seconds: number },
): Promise<Checked> {
  const outcomes: Outcome[] = [];
  while (outcomes.length < names.length) {
    const [loading, ...more] = await runChecker(work, names.slice(outcomes.length), seconds);
    if (loading.state !== "done") return { broken: loading, outcomes: [] };
    more[0].printed.unshift(...loading.printed);
    outcomes.push(...more);
  }
  return { outcomes };
}

/** The outcome of loading the file, then those of the tasks up to one that stops the checker. */
async function runChecker({ folder, file }: Work, names: string[], seconds: number) {
  const url = pathToFileURL(resolve(file)).href;
  const checker = runArguments(moduleUrl("scripts/learn/checker.ts"));
  const child = spawn(
    Deno.execPath(),
    [...checker, moduleUrl(`${folder}/checks.ts`).href, url, ...names],
    { stdio: ["ignore", "pipe", "pipe"] },
  );
  const closed = new Promise((done) => child.on("close", done));
  let errors = "";
  child.stderr.on("data", (text) => errors = (errors + text).slice(0, 2000));

  const outcomes: Outcome[] = [];
  let printed: string[] = [];
  let timer: ReturnType<typeof setTimeout> | undefined;
  const tidy = (text: string): string =>
    stripVTControlCharacters(text).replaceAll(url, basename(file)).trim();
  createInterface({ input: child.stdout }).on("line", (line) => {
    if (!line.startsWith(MARK)) {
      if (line && printed.length < PRINTED_LINES) printed.push(line);
      return;
    }
    const report: Report = JSON.parse(line.slice(MARK.length));
    if (report !== "ready") outcomes.push({ ...report, text: tidy(report.text), printed });
    printed = [];
    clearTimeout(timer);
    timer = setTimeout(() => child.kill("SIGKILL"), seconds * 1000);
  });
  await closed;
  clearTimeout(timer);
  if (timer === undefined) throw new Error(`Cannot start the checks of ${folder}: ${errors}`);

  const finished = outcomes.length > names.length || (outcomes[0] && outcomes[0].state !== "done");
  if (finished) return outcomes;
  const culprit = placeOf(file, names[outcomes.length - 1]);
  const reason = tidy(errors).split("\n").find((line) => /\w/.test(line));
  const text = child.killed
    ? `${culprit} was stopped after ${seconds} seconds. Look for an endless loop; ` +
      "if it is only slow, raise --timeout"
    : `${culprit} ended the program before its check finished. ${reason ?? ""}`.trim();
  return [...outcomes, { state: "failed", text, printed } satisfies Outcome];
}

/** Where a task is declared. Without a task, the code that runs as the file loads. */
function placeOf(file: string, name?: string): string {
  if (!name) return `${basename(file)}: the code outside its functions`;
  const declaration = new RegExp(`^export .*?\\b${name}\\b`);
  const index = Deno.readTextFileSync(file).split("\n").findIndex((line) => declaration.test(line));
  return `${basename(file)}${index < 0 ? "" : `, line ${index + 1}`}: ${name}`;
}
