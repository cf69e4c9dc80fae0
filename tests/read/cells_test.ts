// @ts-nocheck: tests are not held to types
// Cells that are easily misread: each gives its right value or a refusal that names it.
import assert from "node:assert/strict";
import { readDataset } from "../../lib/read/mod.ts";
import { refuses } from "./files.ts";

const readTimes = (cells, options) =>
  readDataset(cells.map((time, i) => ({ id: `u${i}`, time })), options);
const readAmounts = async (cells, values = ["x"]) => {
  const { log } = await readDataset(cells.map((x, time) => ({ id: "a", time, x })), { values });
  return [...log.values[0].data];
};
async function readFact(cells, options = {}) {
  const log = cells.map((_, i) => ({ id: `u${i}`, time: "2024-06-01" }));
  const attributes = cells.map((fact, i) => ({ id: `u${i}`, fact }));
  const data = await readDataset(log, { attributes, ...options });
  const [{ kind, categories, data: values }] = data.attributes.columns;
  return Array.from(values, (value) => kind === "category" ? categories[value] : value);
}

Deno.test("yes and no are one value each, however they are spelled", async () => {
  const cells = ["True", "yes", "1", "FALSE", "no", "NA"];
  assert.deepEqual(await readAmounts(cells), [1, 1, 1, 0, 0, NaN]);
  assert.deepEqual(await readAmounts(["Y", "N"], "all"), [1, 0]);
  assert.deepEqual(await readFact(cells), ["true", "true", "true", "false", "false", undefined]);
  const { log } = await readDataset(cells.map((event, time) => ({ id: "a", time, event })));
  assert.deepEqual(log.types.names, ["NA", "false", "true"]);
  for (const texts of [["NO", "SE", "no"], ["NO", "NA"], ["T", "F", "N"]]) {
    assert.deepEqual(await readFact(texts), texts);
  }
});

Deno.test("ids that all end in .0 join the same ids without it, and no others", async () => {
  const joined = async (inLog, inLabels) => {
    const labels = inLabels.map((id, y) => ({ id, y }));
    const data = await readDataset(inLog.map((id) => ({ id, time: 1 })), { labels });
    return Array.from(data.labels.entities, (entity) => data.log.ids[entity]);
  };
  assert.deepEqual(await joined(["1", "2"], ["1.0", "2.0"]), ["1", "2"]);
  assert.deepEqual(await joined(["1.0", "2.0"], ["1", "2"]), ["1.0", "2.0"]);
  assert.deepEqual(await joined(["1", "1.0"], ["1.0"]), ["1.0"]);
  assert.deepEqual(await joined(["007", "1.10", "2", "3"], ["7", "1.1", "2.0", "3"]), ["3"]);
});

Deno.test("a column may have one currency sign", async () => {
  const dollars = ["$1,234.50", "-$2", "($3)", "$-4", "5", ""];
  assert.deepEqual(await readAmounts(dollars), [1234.5, -2, -3, -4, 5, NaN]);
  assert.deepEqual(await readAmounts(["1.234,50 €", "2\u00a0€"]), [1234.5, 2]);
  assert.deepEqual(await readFact(["R$ 2.5", "R$ 3"]), [2.5, 3]);
  await refuses(readAmounts(["$1", "€2"]), /"€2" is not in \$/);
  await refuses(readAmounts(["US$1", "CA$2"]), /"CA\$2" is not in US\$/);
  await refuses(readAmounts(["$1", "1$2"]), /"1\$2" is not a finite number/);
});

Deno.test("zero dates and infinity are missing in attributes, and refused in a log", async () => {
  for (const none of ["0000-00-00", "0000-00-00 00:00:00", "0001-01-01T00:00:00Z", "infinity"]) {
    assert.deepEqual(await readFact(["2024-01-31", none]), [Date.UTC(2024, 0, 31), NaN]);
    await refuses(readTimes(["2024-01-31", none]), new RegExp(none));
  }
  for (const word of ["epoch", "-infinity", "Infinity"]) {
    await refuses(readTimes(["31/01/2024", word]), /is not a date/);
    await refuses(readTimes([word], { timeFormat: "%d/%m/%y" }), /is not a date/);
  }
});

Deno.test("nearly all numbers or dates become a category only when asked", async () => {
  const cases = [
    [["3", "17", "50+"], "50\\+"],
    [["5%", "7%"], "5%"],
    [["2024-01-31", "2024-02-01", "soon"], "soon"],
    [["31 Jan 2024", "1 Feb 2024", "epoch"], "epoch"],
    [["03/14/24"], "03/14/24"],
    [["03/01/2024"], "03/01/2024"],
  ];
  for (const [cells, named] of cases) {
    await refuses(readFact(cells), new RegExp(`"${named}".*--categories fact`));
    assert.deepEqual(await readFact(cells, { categories: ["Fact"] }), cells);
  }
  for (const cell of ["03/01/24", "03/01/2024"]) {
    assert.deepEqual(await readFact([cell], { timeFormat: "%m/%d/%y" }), [Date.UTC(2024, 2, 1)]);
  }
  await refuses(readFact(["a"], { categories: ["fict"] }), /no column "fict"/);
});

Deno.test("a zone is read or refused wherever it sits, and no day rolls over", async () => {
  const [named, offset] = ["%a %b %d %H:%M:%S %Z %Y", "%H:%M %z %Y-%m-%d"];
  const right = [
    ["Mon Jul 01 12:00:00 UTC 2024", named],
    ["Mon Jul  1 13:00:00 Europe/London 2024", named],
    ["07:00 -0500 2024-07-01", offset],
    ["UTC 2024-07-01 12", "%Z %Y-%m-%d %H"],
    ["2024-07-01 12:00:00 +0000 UTC"],
    ["2024-07-01 14:00:00.000000000 +0200 CEST"],
    ["2024-07-01 12:00 +0000 UTC", "%Y-%m-%d %H:%M %z %Z"],
    ["2024-183 12", "%Y-%j %H"],
  ];
  for (const [cell, timeFormat] of right) {
    const { log } = await readTimes([cell], { timeFormat });
    assert.equal(log.times[0], Date.UTC(2024, 6, 1, 12), cell);
  }
  const wrong = [
    ["Mon Jul 01 12:00:00 BST 2024", named],
    ["Mon Jul 01 12:00:00 Europe/Nowhere 2024", named],
    ["IST 2024-07-01 12", "%Z %Y-%m-%d %H"],
    ["Fri Feb 30 12:00:00 UTC 2024", named],
    ["07:00 -0500 2024-02-30", offset],
    ["2024-02-30 12:00:00 +0000 UTC"],
    ["2023-366 12", "%Y-%j %H"],
  ];
  for (const [cell, timeFormat] of wrong) {
    await refuses(readTimes([cell], { timeFormat }), /is not a date/);
  }
});

Deno.test("a pattern reads each field once", async () => {
  const faults = {
    "%Y-%m-%d %H:%m": /the month twice/,
    "%Y-%m-%d %M:%M": /the minute twice/,
    "%Y-%m-%d %I:%M": /no %p/,
  };
  for (const [timeFormat, fault] of Object.entries(faults)) {
    await refuses(readTimes(["2024-01-31 12:05"], { timeFormat }), fault);
  }
});

Deno.test("times counted from 1970 need their unit, and have only one", async () => {
  const [seconds, millis] = ["1706702400", "1706702400000"];
  await refuses(readTimes([seconds]), /--time-format epoch-seconds, or --time-format number/);
  await refuses(readTimes([millis]), /--time-format epoch-milliseconds/);
  const plain = await readTimes([seconds], { timeFormat: "number" });
  assert.deepEqual([plain.log.clock, plain.log.times[0]], ["numeric", 1706702400]);
  for (const reading of [plain.reading, { hints: {} }]) {
    assert.deepEqual((await readTimes([seconds], reading)).log, plain.log);
  }
  const nanos = await readTimes([`${millis}000000`], { timeFormat: "epoch-nanoseconds" });
  assert.equal(nanos.log.times[0], Number(millis));
  const mixed = (timeFormat, cells) => readTimes(cells, { timeFormat });
  await refuses(mixed("epoch-milliseconds", [millis, seconds]), /"1706702400" is in epoch-seconds/);
  await refuses(mixed("epoch-microseconds", [`${millis}000`, seconds]), /is in epoch-seconds/);
  await refuses(mixed("epoch-seconds", [seconds, millis]), /"1706702400000" is not a date/);
  await refuses(mixed("epoch-milliseconds", [seconds]), /Give --time-format epoch-seconds/);
});

Deno.test("a date and a time of day may be in two columns", async () => {
  const rows = [{ id: "a", date: "31/01/2024", time: "1:05 PM" }];
  const { log, reading } = await readDataset(rows, { time: "date,time" });
  assert.equal(log.times[0], Date.UTC(2024, 0, 31, 13, 5));
  assert.deepEqual((await readDataset(rows, reading)).log, log);
  await refuses(readDataset(rows), /--time date,time/);
  await refuses(readDataset([{ ...rows[0], time: "" }], reading), /needs a value/);
});

Deno.test("a tiebreak tells nanoseconds apart", async () => {
  for (const start of ["2024-01-31T12:00:00.123456", "1706702400.123456"]) {
    const rows = ["", "001", "02", "1", "101", "999"]
      .map((rest, x) => ({ id: "a", time: 1, x, key: start + rest }));
    const { log } = await readDataset(rows.toReversed(), { values: ["x"], tiebreak: "key" });
    assert.deepEqual([...log.values[0].data], [0, 1, 2, 3, 4, 5]);
  }
});

Deno.test("repeated rows are kept and counted", async () => {
  const rows = ["x", "y", "x", "x"].map((event, key) => ({ id: "a", time: 1, event, key }));
  const { log, notes } = await readDataset([...rows, { ...rows[0], id: "b" }]);
  assert.equal(log.times.length, 5);
  assert.match(notes.join("\n"), /Kept 2 rows repeating another/);
  assert.doesNotMatch((await readDataset(rows, { tiebreak: "key" })).notes.join(), /repeating/);
});

Deno.test("a column that numbers the rows is not taken for the id", async () => {
  const rows = Array.from({ length: 60 }, (_, Id) => ({ Id, buyer: `b${Id % 7}`, time: Id }));
  await refuses(readDataset(rows), /each Id has one event.*--id.*buyer/);
  assert.match((await readDataset(rows, { id: "Id" })).notes.join(), /one event.*--id/);
});

Deno.test("a spreadsheet's day numbers get a note with the format that reads them", async () => {
  const days = ["45322", "45323.5"];
  const { notes } = await readTimes(days);
  assert.match(notes.join("\n"), /plain numbers.* give --time-format spreadsheet\./);
  const { log } = await readTimes(days, { timeFormat: "spreadsheet" });
  assert.deepEqual([...log.times].sort(), [Date.UTC(2024, 0, 31), Date.UTC(2024, 1, 1, 12)]);
  assert.doesNotMatch((await readTimes(["1", "2"])).notes.join("\n"), /--time-format/);
});

Deno.test("dates written as one number are refused with the pattern that reads them", async () => {
  for (
    const [cells, pattern] of [[["202312", "202401"], "%Y%m"], [["20231201", "20240101"], "%Y%m%d"]]
  ) {
    await refuses(
      readTimes(cells),
      new RegExp(`looks like a date. Give --time-format ${pattern},`),
    );
    const { log } = await readTimes(cells, { timeFormat: pattern });
    assert.deepEqual([...log.times].sort(), [Date.UTC(2023, 11), Date.UTC(2024, 0)]);
    assert.equal((await readTimes(cells, { timeFormat: "number" })).log.clock, "numeric");
  }
  assert.equal((await readTimes(["202312", "202313"])).log.clock, "numeric");
});

Deno.test("a zone's abbreviation is refused as ambiguous, with or without a pattern", async () => {
  const cases = [
    ["2024-06-30 13:00:00 BST", "BST"],
    ["2024-06-30 13:00:00.25 IST", "IST"],
    ["6/30/2024 1:00 PM CST", "CST"],
    ["2024-06-30 13:00 BST", "BST", "%Y-%m-%d %H:%M %Z"],
  ];
  for (const [cell, zone, timeFormat] of cases) {
    await refuses(readTimes([cell], { timeFormat }), RegExp(`${zone} can mean several zones`));
  }
  for (const cell of ["2024-02-30 13:00 UTC", "2/30/2024 1:00 PM"]) {
    await refuses(readTimes([cell]), /in a known spelling/);
  }
});
