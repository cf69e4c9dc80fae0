// @ts-nocheck: tests are not held to types
// The worked scripts that take the user's own data. lessons_test.ts runs each with none.
import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { globSync } from "node:fs";
import { runArguments } from "../../scripts/learn/course.ts";
import { workspace } from "../commands/run.ts";

async function run(user, [name, ...words]) {
  const script = new URL(`../../weeks/time-to-event/${name}.ts`, import.meta.url);
  const options = { args: [...runArguments(script), ...words], cwd: user.folder };
  const { code, stdout, stderr } = await new Deno.Command(Deno.execPath(), options).output();
  const [printed, complaint] = [stdout, stderr].map((bytes) => new TextDecoder().decode(bytes));
  return { code, printed, complaint, charts: globSync("out/**/*.svg", { cwd: user.folder }) };
}

/** A repository with a commit every week by "weekly", and every sixth by "rare". */
function makeRepository(user, weeks) {
  const commit = (author, week) =>
    `commit refs/heads/main\ncommitter ${author} <> ${1.6e9 + week * 604_800} +0000\ndata 0\n`;
  const input = Array.from(
    { length: weeks },
    (_, week) => commit("weekly", week) + (week % 6 ? "" : commit("rare", week)),
  ).join("");
  execFileSync("git", ["init", "-q", "-b", "main", "project"], { cwd: user.folder });
  execFileSync("git", ["-C", "project", "fast-import", "--quiet"], { cwd: user.folder, input });
}

Deno.test("commits: a rare author is given the longer wait", async () => {
  using user = workspace();
  makeRepository(user, 200);
  const { code, printed, complaint, charts } = await run(user, ["commits", "project"]);
  assert.equal(code, 0, complaint);
  assert.match(printed, /^234 commits by 2 authors/);
  const alpha = (author) => Number(new RegExp(`\\| ${author} +\\| +([\\d.]+)`).exec(printed)[1]);
  assert.ok(alpha("rare") > 2 * alpha("weekly"), printed);
  assert.equal(charts.length, 3);
});

Deno.test("commits: a named repository that is short or missing is an error", async () => {
  using user = workspace();
  makeRepository(user, 6);
  const short = await run(user, ["commits", "project"]);
  assert.deepEqual([short.code, short.printed], [2, ""]);
  assert.match(short.complaint, /too few to learn from \(commits: 7, weeks with any: 6\)/);
  assert.equal((await run(user, ["commits", "nowhere"])).code, 2);
});

Deno.test("failure: a user's file may have dates and missing readings", async () => {
  using user = workspace();
  const lines = Array.from(
    { length: 15 },
    (_, pump) =>
      Array.from({ length: 30 + pump }, (_, day) => {
        const date = new Date(Date.UTC(2024, 0, 1 + day)).toISOString();
        return `p${pump},${date},${day % 9 === 4 ? "" : 30 + pump - day}`;
      }),
  );
  user.write("pumps.csv", ["pump,read_on,flow", ...lines.flat()].join("\n"));
  const done = await run(user, ["failure", "pumps.csv", "pump", "read_on", "25d"]);
  assert.equal(done.code, 0, done.complaint);
  const [, model, constant] = /capped at 24: ([\d.]+) .* and ([\d.]+) /.exec(done.printed);
  assert.ok(Number(model) < constant / 2, done.printed);
  assert.equal((await run(user, ["failure", "pumps.csv", "machine", "read_on"])).code, 2);
});
