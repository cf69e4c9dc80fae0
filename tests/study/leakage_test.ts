// @ts-nocheck: tests are not held to types
// Event types that give a label away, and types that are dropped from every input.
import assert from "node:assert/strict";
import { loadFit, readDataset, rowsAt, saveFit, score } from "rowbeat";
import { seededRandom } from "../../lib/base/mod.ts";
import { usableData } from "../../lib/splits/mod.ts";
import { bakeoff, fit } from "../at_course.ts";

const IDS = [...Array(400).keys()];
const views = (id) =>
  Array.from({ length: 2 + id % 7 }, (_, i) => ({ id, time: 4 * i + id % 4, event: "view" }));

/** Labels without times, and a log in which `typesOf` names each entity's last events. */
function labelled(labelOf, typesOf, more = {}) {
  const events = IDS.flatMap((id) => [
    ...views(id),
    ...typesOf(id).map((event) => ({ id, time: 50, event })),
  ]);
  return readDataset(events, { labels: IDS.map((id) => ({ id, y: labelOf(id), ...more })) });
}
const check = (data, options) => usableData(data, { onNote() {}, ...options });
const left = (id) => Number(id % 3 === 0);
const cancelIf = (holds) => (id) => holds(id) ? ["cancel"] : [];

Deno.test("a type that is in effect the label is refused until dropped or vouched for", async () => {
  const rare = (id) => Number(id % 20 === 0);
  for (
    const data of await Promise.all([
      labelled(left, cancelIf(left)),
      labelled(left, cancelIf((id) => !left(id))),
      labelled(left, cancelIf((id) => left(id) ^ (id % 13 === 0))),
      labelled(rare, cancelIf((id) => rare(id) || id % 23 === 1)),
      labelled((id) => "abcde"[id % 5], cancelIf((id) => id % 5 === 2)),
      labelled((id) => id + 0.5, cancelIf((id) => id > 200)),
    ])
  ) {
    assert.throws(
      () => check(data),
      /"cancel" is in.*--drop-events cancel\b.*--safe-events cancel$/,
    );
    check(data, { safeEvents: ["cancel"] });
    check(data, { dropEvents: ["can*"] });
  }
});

Deno.test("several types may decide a label together, and labels with times are not checked", async () => {
  const random = seededRandom(3, "test");
  for (const tenths of [2, 5, 8]) {
    const held = IDS.map(() => ["a", "b"].filter(() => random.below(10) < tenths));
    for (const rule of [(n) => n > 0, (n) => n === 1, (n) => n === 2]) {
      check(await labelled((id) => Number(rule(held[id].length)), (id) => held[id]));
    }
  }
  check(await labelled(left, cancelIf(left), { time: 40 }));
});

Deno.test("unknown types, and dropping all of them, are refused", async () => {
  const data = await labelled(left, cancelIf(left));
  for (const option of ["dropEvents", "safeEvents"]) {
    assert.throws(() => check(data, { [option]: ["cancle"] }), /"cancle".*cancel, view/);
  }
  assert.throws(() => check(data, { dropEvents: ["*"] }), /leaves no event/);
});

Deno.test("a fit without a type scores as if the file never had it, also once saved", async () => {
  const [dirty, clean] = await Promise.all(
    [cancelIf(left), () => []].map((f) => labelled(left, f)),
  );
  const sized = ["gbt-when", "auto"].map((model) => ({ model, effort: "quick", epochs: 1 }));
  for (const chosen of [{ model: "gbt-wide" }, { model: "gru", epochs: 1 }, ...sized]) {
    const options = { ...chosen, jobs: 1 };
    await assert.rejects(fit(dirty, options), /--drop-events cancel/);
    const path = Deno.makeTempFileSync();
    saveFit(path, await fit(dirty, { ...options, dropEvents: ["cancel"] }));
    const saved = loadFit(path);
    Deno.removeSync(path);
    const wanted = (await score(await fit(clean, options), clean)).objects();
    for (const data of [dirty, clean]) {
      assert.deepEqual((await score(saved, data)).objects(), wanted);
    }
  }
  const [found, wanted] = await Promise.all(
    [[dirty, { dropEvents: ["cancel"] }], [clean, {}]].map(([data, more]) =>
      bakeoff(data, { models: ["gbt"], seeds: 1, folds: 2, jobs: 1, ...more })
    ),
  );
  assert.deepEqual(found.rows, wanted.rows);
});

Deno.test("an entity that has only dropped events is left out", async () => {
  const events = [...IDS.flatMap(views), { id: 999, time: 3, event: "cancel" }];
  const data = await readDataset(events, {
    labels: [...IDS, 999].map((id) => ({ id, y: left(id) })),
  });
  const model = await fit(data, { model: "gbt", dropEvents: ["cancel"] });
  for (const scored of [data, await readDataset(events)]) {
    assert.equal((await score(model, scored)).numRows(), IDS.length);
  }
});

Deno.test("a target finds the events that its inputs lack", async () => {
  const buys = IDS.filter(left).map((id) => ({ id, time: 5 + id % 23, event: "buy" }));
  const data = await readDataset([...IDS.flatMap(views), ...buys]);
  for (const target of ["event:buy", "next:buy"]) {
    const options = { target, horizon: 6, date: 18 };
    const [dropped, kept] = [{ dropEvents: ["buy"] }, {}].map((more) =>
      rowsAt(data, { ...options, ...more })
    );
    const column = dropped.features.indexOf("events");
    for (const [part, time] of [["train", 12], ["test", 18]]) {
      assert.deepEqual(dropped[part].labels, kept[part].labels);
      assert.deepEqual(
        dropped[part].x.map((row) => row[column]),
        dropped[part].ids.map((id) => views(Number(id)).filter((view) => view.time < time).length),
      );
    }
  }
});

Deno.test("a fit keeps the attributes that were vouched for, and scores without the option", async () => {
  const labels = IDS.map((id) => ({ id, y: left(id) }));
  const read = (attributes) => readDataset(IDS.flatMap(views), { labels, attributes });
  const data = await read(IDS.map((id) => ({ id, seats: id % 6, status: left(id) })));
  for (const effort of ["course", "quick"]) {
    await assert.rejects(fit(data, { model: "gbt", effort }), /"status" \(AUC 1.00\)/);
  }
  const model = await fit(data, { model: "gbt", safeAttributes: ["Seats"] });
  const scores = async (data) => (await score(model, data)).objects();
  const seatsAlone = await read(IDS.map((id) => ({ id, seats: id % 6 })));
  assert.deepEqual(await scores(data), await scores(seatsAlone));
  await assert.rejects(scores(await read(undefined)), /trained with seats\./);
});

Deno.test("a column that marks each entity's last row needs vouching, whatever its name", async () => {
  const ids = Array.from({ length: 60 }, (_, id) => id);
  const attributes = ids.flatMap((id) => {
    const changes = id % 2 === 1;
    const first = { id, valid_from: 0, status: "open", live: +!changes, ends: changes ? 5 : "" };
    return changes ? [first, { id, valid_from: 5, status: "closed", live: 1, ends: "" }] : [first];
  });
  const labels = ids.map((id) => ({ id, time: 3, y: id % 2 }));
  const data = await readDataset(ids.map((id) => ({ id, time: 1 })), { labels, attributes });
  await assert.rejects(fit(data, { model: "gbt" }), /last row.*--safe-attributes ends,live$/);
  const { columns } = usableData(data, { safeAttributes: ["status"], onNote() {} }).attributes;
  assert.deepEqual(columns.map(({ name }) => name), ["status"]);
});

Deno.test("an attribute that changes one way needs no vouching", async () => {
  const ids = Array.from({ length: 60 }, (_, id) => id);
  const labels = ids.map((id) => ({ id, time: 3, y: id % 2 }));
  const tables = [
    (id) => id % 2 ? [{ verified: 0 }, { verified: 1 }] : [{ verified: 1 }],
    (
      id,
    ) => [{ plan: "trial", fee: 0 }, id % 7 ? { plan: "basic", fee: 5 } : { plan: "pro", fee: 9 }],
  ];
  for (const rowsOf of tables) {
    const attributes = ids.flatMap((id) => rowsOf(id).map((row, i) => ({ id, as_of: i, ...row })));
    const data = await readDataset(ids.map((id) => ({ id, time: 1 })), { labels, attributes });
    assert.equal((await fit(data, { model: "gbt" })).name, "gbt");
  }
});
