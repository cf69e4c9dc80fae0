// @ts-nocheck: tests are not held to types
import assert from "node:assert/strict";
import { readDataset, type ReadOptions } from "../../lib/read/mod.ts";
import { companyFiles, simulateCompany } from "../../lib/simulate/mod.ts";
import { readFiles, refuses } from "./files.ts";

const LOG = ["007", "b", "c", "d"].map((site) => ({ site, date: "2024-01-10" }));

async function read(text: string, options: ReadOptions = {}) {
  const labels = Deno.makeTempFileSync({ suffix: ".csv" });
  try {
    Deno.writeTextFileSync(labels, text);
    const data = await readDataset(LOG, { id: "site", labels, ...options });
    return { ...data.labels!, notes: data.notes.join("\n") };
  } finally {
    Deno.removeSync(labels);
  }
}

Deno.test("each column gets its kind, and an empty cell is a missing label", async () => {
  const { entities, responses, written, kinds, values, notes } = await read(
    "site,oak,wet,soil,yield,birds\nc,,true,none,-1.5,NA\n007,1,FALSE,,2,3\nb,0,,clay,,0\n",
  );
  assert.deepEqual([...entities], [0, 1, 2]);
  assert.deepEqual(written, ["oak", "wet", "soil", "yield", "birds"]);
  assert.deepEqual(responses, ["birds", "oak", "soil", "wet", "yield"]);
  assert.deepEqual(kinds.map(({ kind }) => kind), [
    "count",
    "binary",
    "class",
    "binary",
    "continuous",
  ]);
  assert.deepEqual(kinds[2], { kind: "class", classes: ["clay", "none"] });
  assert.deepEqual(
    [...values.data],
    [[3, 1, NaN, 0, 2], [0, 0, 0, NaN, NaN], [NaN, NaN, 1, 1, -1.5]].flat(),
  );
  assert.match(notes, /Left out 1 id of the log with no row/);
});

Deno.test("--kinds overrides the guess, and is checked", async () => {
  const text = "site,code\nb,02\nc,1\n";
  const { kinds } = await read(text, { kinds: { Code: "class" } });
  assert.deepEqual(kinds, [{ kind: "class", classes: ["02", "1"] }]);
  await refuses(
    read(text, { kinds: { code: "binary" } }),
    /line 2, column "code": "02" is not 0 or 1/,
  );
  await refuses(read(text, { kinds: { code: "colour" } }), /the choices are amount, binary/);
  await refuses(read(text, { kinds: { site: "class" } }), /not a response/);
});

Deno.test("rows that cannot be used are counted", async () => {
  const { times, values, notes } = await read(
    "site,date,y\nb,2024-03-01,5\nb,2024-02-01,4\nb,2024-02-01,4\nb,2024-01-10,3\nx,2024-02-01,2\n",
  );
  assert.deepEqual([...times!], [Date.UTC(2024, 1, 1), Date.UTC(2024, 2, 1)]);
  assert.deepEqual([...values.data], [4, 5]);
  for (const why of ["whose site is not in the log", "repeating", "with no history before"]) {
    assert.match(notes, new RegExp(`Left out 1 row of \\S+ ${why}`));
  }
});

Deno.test("labels that could mislead are refused", async () => {
  await refuses(read("site,y\nb,1\nb,0\n"), /line 3.*other labels/);
  await refuses(read("site,y\n7,1\n"), /not in the log/);
  await refuses(read("site,surveyed,y\nb,2024-02-01,1\n"), /"surveyed" holds dates/);
  await refuses(read("site,surveyed,y\nb,25/02/2024,1\n"), /"surveyed" holds dates/);
  await refuses(read("site,y\nb,1\nc,2\nd,oops\n"), /line 4.*not a finite number/);
  await refuses(read("site,area,y\nb,,1\n", { group: "area" }), /line 2.*group/);
  const moved = "site,date,area,y\nb,2024-02-01,n,1\nb,2024-03-01,s,1\n";
  await refuses(read(moved, { group: "area" }), /line 3.*same group/);
  await refuses(readDataset(LOG, { id: "site", group: "area" }), /--group.*--labels/);
});

Deno.test("dates in a short spelling are no response either, unless --kinds says so", async () => {
  const labels = (cell: string) => `site,taken,y\nb,${cell},1\nc,${cell},0\n`;
  const months = ["202402", "2024-02", "02/2024", "Feb 2024", "2024Q1", "2024-W05"];
  for (const cell of ["20240201", "1706745600", "1706745600000", ...months]) {
    await refuses(read(labels(cell)), /"taken" holds dates.*--kinds/);
    assert.equal((await read(labels(cell), { kinds: { taken: "class" } })).responses.length, 2);
  }
  for (const cell of ["2024", "200000", "19991399", "10-20", "1250000000"]) {
    assert.equal((await read(labels(cell))).responses.length, 2);
  }
});

Deno.test("a customer who has signed up is kept, even with no event yet", async () => {
  const company = simulateCompany({ customers: 200 });
  const as_of = "2024-06-01";
  const labels = company.log.ids.map((user_id, i) => ({ user_id, as_of, y: i % 2 }));
  const { labels: read } = await readFiles(companyFiles(company), "", { labels });
  const signedUp = company.subscriptions!.signup.filter((time) => time < Date.parse(as_of));
  assert.equal(read!.entities.length, signedUp.length);
});

Deno.test("yes and no in any spelling are a binary response, and NO beside SE is a class", async () => {
  const { kinds, values } = await read(
    "site,a,b,c\n007,Yes,NO,T\nb,no,SE,F\nc,TRUE,NO,N\nd,1,,T\n",
  );
  assert.deepEqual(kinds.map(({ kind }) => kind), ["binary", "class", "class"]);
  assert.deepEqual([...values.data].filter((_, cell) => cell % 3 === 0), [1, 0, 1, 1]);
});

Deno.test("labels take their time from the log's two columns", async () => {
  const log = [{ id: "a", day: "2024-01-10", at: "08:00" }];
  const labels = [{ id: "a", day: "2024-01-10", at: "09:30", y: 1 }];
  const { times, responses } = (await readDataset(log, { time: "day,at", labels })).labels!;
  assert.deepEqual([times![0], responses], [Date.UTC(2024, 0, 10, 9, 30), ["y"]]);
});
