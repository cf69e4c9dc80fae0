// Scoring an export that differs from the one that was fitted.
import assert from "node:assert/strict";
import { bakeoff, fit, readDataset, score } from "rowbeat";

const day = (n: number): Date => new Date(Date.UTC(2024, 0, 1 + n));
const EVENTS = Array.from(
  { length: 600 },
  (_, i) => ({ id: `u${i * i % 97}`, time: day(i % 100), event: "view" }),
);
const OPTIONS = { model: "gbt", horizon: "5d", asOf: "2024-03-01" };

Deno.test("a note names the event types that the fit never saw", async () => {
  const data = await readDataset([...EVENTS, { id: "u1", time: day(80), event: "View" }]);
  const model = await fit(data, OPTIONS);
  const notesAsOf = async (asOf: string): Promise<string> => {
    const notes: string[] = [];
    await score(model, data, { asOf, onNote: (note) => notes.push(note) });
    return notes.join("\n");
  };
  assert.match(await notesAsOf("2024-04-01"), /never saw the type of 1 event: "View"/);
  assert.doesNotMatch(await notesAsOf("2024-03-10"), /never saw/);
});

Deno.test("one mistyped year does not become the time of fitting or scoring", async () => {
  const clean = await readDataset(EVENTS);
  const model = await fit(clean, OPTIONS);
  const data = await readDataset([...EVENTS, { id: "u1", time: "2042-01-01", event: "view" }]);
  await assert.rejects(score(model, data), /before 2024-04-10.*until 2042-01-02.*--log-end/);
  await assert.rejects(fit(data, { model: "gbt", target: "time-to:next" }), /until 2042-01-02/);
  for (const settled of [{ asOf: "2024-04-10" }, { logEnd: "2024-04-10" }]) {
    assert.deepEqual(
      (await score(model, data, settled)).objects(),
      (await score(model, clean)).objects(),
    );
  }
});

Deno.test("nor does it become the end of a backtest's outcomes", async () => {
  const data = await readDataset([...EVENTS, { id: "u1", time: "2042-01-01", event: "view" }]);
  const run = { models: ["gbt"], seeds: 1, jobs: 1, horizon: "5d" };
  for (const dates of [undefined, ["2024-04-08"]]) {
    await assert.rejects(bakeoff(data, { ...run, dates }), /before 2024-04-10.*--log-end/);
  }
  const { rows } = await bakeoff(await readDataset(EVENTS), run);
  for (const settled of [{ logEnd: "2024-04-10" }, { dates: rows.map(({ date }) => date) }]) {
    assert.deepEqual((await bakeoff(data, { ...run, ...settled })).rows, rows);
  }
});
