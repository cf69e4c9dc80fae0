import { dirname, join } from "node:path";
import { styleText } from "node:util";
import type { Task } from "../../weeks/checks/mod.ts";
import type { Checked, Outcome } from "./check.ts";
import type { Desk } from "./desk.ts";

const MARKS = { "done": ["green", "✓"], "to do": ["yellow", "·"], "failed": ["red", "✗"] } as const;

function mark(state: Outcome["state"]): string {
  const [colour, sign] = MARKS[state];
  return Deno.noColor || !Deno.stdout.isTerminal() ? sign : styleText(colour, sign);
}

/** `Week 18` or `Capstone`. */
export function titleOf({ week }: Desk): string {
  return /^\d/.test(week) ? `Week ${week}` : week[0].toUpperCase() + week.slice(1);
}

function taskLine(desk: Desk, task: Task, state: Outcome["state"]): string {
  const title = task.title.replace(/^\d+\. /, "");
  return `  ${mark(state)} ${desk.tasks.indexOf(task) + 1}. ${title} (${task.name})`;
}

function details({ state, text, printed }: Outcome): string[] {
  const said = state === "to do" ? `To do: ${text}` : text;
  return [...printed.map((line) => `> ${line}`), ...said.split("\n")]
    .filter((line) => line.trim()).map((line) => `      ${line}`);
}

/** The tasks that do not pass yet. */
export function remaining(tasks: Task[], { outcomes }: Checked): Task[] {
  return tasks.filter((_, i) => outcomes[i]?.state !== "done");
}

/** A line for each task that was checked, and unless `brief`, why it does not pass. */
export function weekText(
  desk: Desk,
  checked: Checked,
  { tasks = desk.tasks, brief = false }: { tasks?: Task[]; brief?: boolean } = {},
): string {
  const { broken, outcomes } = checked;
  if (broken) {
    const line = `  ${mark("failed")} ${desk.file} does not load`;
    return [titleOf(desk), line, ...details(broken)].join("\n");
  }
  const passed = tasks.length - remaining(tasks, checked).length;
  const lines = tasks.flatMap((task, i) => [
    taskLine(desk, task, outcomes[i]?.state ?? "to do"),
    ...brief ? [] : details(outcomes[i]),
  ]);
  return [`${titleOf(desk)}: ${passed} of ${tasks.length} done`, ...lines].join("\n");
}

/** What to do about the first task that does not pass. `again` is the command that was run. */
export function adviceText(desk: Desk, task: Task, again: string): string {
  return [
    `Next: ${task.name} in ${desk.file}. ${join(dirname(desk.file), "README.md")} explains it.`,
    `Stuck? ${again} --hint`,
  ].join("\n");
}
