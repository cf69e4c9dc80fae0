// @ts-nocheck: tests are not held to types
// Scoring an export that differs from the one that was fitted.
import assert from "node:assert/strict";
import { loadFit, readDataset, saveFit, score, scoresCsv } from "rowbeat";
import { bakeoff, fit } from "../at_course.ts";

const day = (n: number): Date => new Date(Date.UTC(2024, 0, 1 + n));
const EVENTS = Array.from(
  { length: 600 },
  (_, i) => ({ id: `u${i * i % 97}`, time: day(i % 100), event: "view" }),
);
const OPTIONS = { model: "gbt", horizon: "5d", asOf: "2024-03-01" };

Deno.test("a note names the event types that the fit never saw", async () => {
  const data = await readDataset([...EVENTS, { id: "u1", time: day(80), event: "tour" }]);
  const model = await fit(data, OPTIONS);
  const notesAsOf = async (asOf: string): Promise<string> => {
    const notes: string[] = [];
    await score(model, data, { asOf, onNote: (note) => notes.push(note) });
    return notes.join("\n");
  };
  assert.match(await notesAsOf("2024-04-01"), /never saw the type of 1 event \(0.18%\): "tour"/);
  assert.doesNotMatch(await notesAsOf("2024-03-10"), /never saw/);
});

Deno.test("one mistyped year does not become the time of fitting or scoring", async () => {
  const clean = await readDataset(EVENTS);
  const model = await fit(clean, OPTIONS);
  const data = await readDataset([...EVENTS, { id: "u1", time: "2042-01-01", event: "view" }]);
  for (const settled of [{}, { asOf: "2024-04-10" }, { logEnd: "2024-04-10" }]) {
    assert.deepEqual(
      (await score(model, data, settled)).objects(),
      (await score(model, clean)).objects(),
    );
  }
});

Deno.test("nor does it become the end of a backtest's outcomes", async () => {
  const data = await readDataset([...EVENTS, { id: "u1", time: "2042-01-01", event: "view" }]);
  const run = { models: ["gbt"], seeds: 1, jobs: 1, horizon: "5d" };
  const { rows } = await bakeoff(await readDataset(EVENTS), run);
  for (const settled of [{}, { logEnd: "2024-04-10" }, { dates: rows.map(({ date }) => date) }]) {
    assert.deepEqual((await bakeoff(data, { ...run, ...settled })).rows, rows);
  }
});

const IDS = [...new Set(EVENTS.map(({ id }) => id))];
/** The log with one attribute, which says whether an id is even. */
function withFact(spell: (even: boolean) => string, options = {}) {
  const isEven = (id: string): boolean => Number(id.slice(1)) % 2 === 0;
  const attributes = IDS.map((id) => ({ id, fact: spell(isEven(id)) }));
  return readDataset(EVENTS, { attributes, ...options });
}
const LABELS = IDS.map((id) => ({ id, y: Number(id.slice(1)) % 2 }));

Deno.test("an attribute in new spellings scores as in those of the fit", async () => {
  const alike = [
    [["True", "False"], ["true", "false"], ["yes", "NO"], ["1", "0"]],
    [["1", "0"], ["TRUE", "FALSE"]],
    [["Pro plan", "7"], ["pro  PLAN", "7.0"]],
  ];
  for (const [first, ...later] of alike) {
    const read = ([yes, no]: string[], options = {}) =>
      withFact((even) => even ? yes : no, options);
    const categories = first[1] === "7" ? ["fact"] : [];
    const model = await fit(await read(first, { labels: LABELS, categories }), {
      model: "linear",
      safeAttributes: "all",
    });
    const scoresOf = async (pair: string[], options: object) =>
      (await score(model, await read(pair, options))).objects();
    const expected = await scoresOf(first, { categories });
    assert.notDeepEqual(await scoresOf(first.toReversed(), { categories }), expected);
    for (const pair of later) {
      for (const options of [{ categories }, model.reading!]) {
        assert.deepEqual(await scoresOf(pair, options), expected, pair.join());
      }
    }
  }
});

Deno.test("a note gives the share of an attribute's new values", async () => {
  const model = await fit(await withFact((even) => even ? "pro" : "free"), {
    ...OPTIONS,
    safeAttributes: "all",
  });
  const notes: string[] = [];
  await score(model, await withFact(() => "team"), { onNote: (note) => notes.push(note) });
  assert.match(notes.join("\n"), /fact of 49 ids \(100%\) is new to the fit.*"team"/);
});

Deno.test("event types in new spellings score as in those of the fit, or are refused", async () => {
  const read = (...types: string[]) =>
    readDataset(EVENTS.map((row, i) => ({ ...row, event: types[i % 7 % types.length] })));
  const data = await read("Yes", "No");
  const model = await fit(data, { ...OPTIONS, model: "gru", epochs: 1 });
  const notes: string[] = [];
  const later = await score(model, await read("true", "0"), { onNote: (n) => notes.push(n) });
  assert.deepEqual(later.objects(), (await score(model, data)).objects());
  assert.match(notes.join("\n"), /"0" as "No", "true" as "Yes"/);
  const both = await fit(await read("Buy", "buy"), OPTIONS);
  await assert.rejects(score(both, await read("BUY")), /"BUY".*"Buy" and "buy"/);
});

Deno.test("labels too close together for single precision are learned and scored", async () => {
  const labels = LABELS.map(({ id, y }) => ({ id, y: 1_700_000_000.5 + 20 * y }));
  const data = await withFact((even) => even ? "a" : "b", { labels });
  const model = await fit(data, { model: "linear", safeAttributes: "all" });
  const wanted = new Map(labels.map(({ id, y }) => [id, y]));
  for (const { id, y } of (await score(model, data)).objects() as typeof labels) {
    assert.ok(Math.abs(y - wanted.get(id)!) < 5, `${id} has ${y}`);
  }
  assert.match(scoresCsv(await score(model, data)), /,17000000[12]\d\./);
});

Deno.test("a saved fit remembers the kind and the format of its attributes", async () => {
  const read = (rows: string[][], options = {}) => {
    const attributes = IDS.map((id, i) => ({ id, size: rows[i % 3][0], born: rows[i % 3][1] }));
    return readDataset(EVENTS, { attributes, ...options });
  };
  const data = await read([["S", "31/01/2020"], ["M", "01/02/2020"], ["40", ""]]);
  const path = Deno.makeTempFileSync();
  saveFit(path, await fit(data, { ...OPTIONS, safeAttributes: "all" }));
  const { reading } = loadFit(path);
  Deno.removeSync(path);
  const later = await read([["40", "01/02/2020"], ["40", ""], ["S", ""]], reading);
  const [born, size] = later.attributes!.columns;
  assert.deepEqual([born.data[0], size.categories], [Date.UTC(2020, 1, 1), ["40", "S"]]);
});

Deno.test("columns score the same under other spellings of their names, and beside new ones", async () => {
  const read = (value, facts, reading = {}) =>
    readDataset(EVENTS.map((row, i) => ({ ...row, [value]: i % 7 })), {
      values: ["unit_price"],
      ...reading,
      attributes: IDS.map((id, i) => ({ id, ...facts(i) })),
    });
  const data = await read("unit_price", (i) => ({ plan_type: "ab"[i % 2] }));
  const options = {
    ...OPTIONS,
    model: "gbt-when",
    effort: "quick",
    safeAttributes: "all",
    jobs: 1,
  };
  const model = await fit(data, options);
  const facts = (i) => ({ "Plan Type": "ab"[i % 2], "renewal": "01/02/2025" });
  const later = await read("Unit Price", facts, model.reading);
  assert.deepEqual((await score(model, later)).objects(), (await score(model, data)).objects());
});

Deno.test("a fit remembers what dates its attributes, and refuses rows that hold only later", async () => {
  const history = (days) =>
    IDS.flatMap((id, i) =>
      days.map((start) => ({ id, start: day(start), seats: (i + start) % 5 }))
    );
  const data = await readDataset(EVENTS, { attributes: history([0, 31]), validFrom: "start" });
  const model = await fit(data, OPTIONS);
  const scores = async (days) => {
    const later = await readDataset(EVENTS, { ...model.reading, attributes: history(days) });
    return (await score(model, later)).objects();
  };
  assert.deepEqual(await scores([0, 31, 202]), (await score(model, data)).objects());
  await assert.rejects(scores([202]), /hold only from after.*--accept-drift attributes$/);
});
