// @ts-nocheck: tests are not held to types
import assert from "node:assert/strict";
import { gzipSync } from "node:zlib";
import { from } from "arquero";
import { readDataset } from "../../lib/read/mod.ts";
import { parquet, readFiles, readText, refuses } from "./files.ts";

const CSV = `user_id,event,timestamp,amount
7,café,2024-01-31 10:00:00.250,1.234
007,0,2024-02-01 00:00:00,
NA,login,2024-01-02 08:30:00,-2
`;
const ROWS = [
  { user_id: 7, event: "café", timestamp: new Date("2024-01-31T10:00:00.250Z"), amount: 1.234 },
  { user_id: "007", event: 0, timestamp: "2024-02-01" },
  { amount: -2, user_id: "NA", event: "login", timestamp: "2024-01-02T09:30:00+01:00" },
];
const JSON_LINES = ROWS.map((row) => JSON.stringify(row)).join("\n");
const options = { values: ["amount"] };
const readAs = (name: string, content: string | Uint8Array, given = {}) =>
  readFiles({ [name]: content }, name, { ...options, ...given });

Deno.test("every format gives the log of the CSV file, whatever its decimal mark was", async () => {
  const { log } = await readText(CSV, options);
  const hinted = { ...options, hints: { decimal: "comma" } };
  const table = await parquet(`FROM (VALUES
    ('7', 'café', TIMESTAMPTZ '2024-01-31 12:00:00.25+02', 1.234::FLOAT),
    ('007', '0', '2024-02-01', NULL), ('NA', 'login', '2024-01-02 08:30', -2)
  ) AS t(user_id, event, timestamp, amount)`);
  const filtered = from([...ROWS, { user_id: "gone" }]).filter("d.user_id !== 'gone'");
  for (
    const reading of [
      () => readAs("log.jsonl", JSON_LINES, hinted),
      () => readAs("log.txt", `\ufeff${JSON_LINES.replaceAll("\n", "\r\n \r\n\r\n")}`),
      () => readAs("log.ndjson.gz", gzipSync(JSON_LINES)),
      () => readAs("log.json", JSON.stringify(ROWS, null, 2)),
      () => readAs("gzipped.csv", gzipSync(CSV)),
      () => readAs("day=1/log [1]*.parquet", table, hinted),
      () => readDataset(ROWS, hinted),
      () => readDataset(filtered, options),
    ]
  ) assert.deepEqual((await reading()).log, log);
});

Deno.test("nested keys are columns, long ids keep their digits, and a late key is found", async () => {
  const line = (more: string) => `{"user":{"id":12345678901234567890123},"time":1${more}}\n`;
  const { log } = await readAs("log.jsonl", line("").repeat(3000) + line(',"a/b~*":5'), {
    id: "user.id",
    values: "all",
  });
  assert.deepEqual(log.ids, ["12345678901234567890123"]);
  assert.deepEqual(log.values.map(({ name, data }) => [name, ...data.filter(Boolean)]), [
    ["a/b~*", 5],
  ]);
});

Deno.test("JSON's columns keep their order, whatever its values, escapes and absent keys", async () => {
  const log = [{ id: "a", time: 1 }, { id: "b", time: 2 }];
  const orders = {
    "z,m,b": '{"id":"a","z":"b","m":1,"b":2}\n{"id":"b","z":"q","m":0,"b":3}',
    "\u00e9z,m": '{"id":"a","\\u00e9z":1,"m":1}\n{"id":"b","\\u00e9z":0,"m":0}',
    "z,m": '{}\n{"id":"a","z":1,"m":1}\n{"id":"b","z":0,"m":0}',
    "z.b,m,b": '{"id":"a","z":{"b":1},"m":1,"b":2}\n{"id":"b","z":{"b":0},"m":0,"b":3}',
  };
  const labels = await Deno.makeTempFile();
  for (const [order, text] of Object.entries(orders)) {
    await Deno.writeTextFile(labels, text);
    assert.equal((await readDataset(log, { labels })).labels.written.join(), order);
  }
  await Deno.remove(labels);
});

Deno.test("the note on missing values names five columns and counts the rest", async () => {
  const { notes } = await readText("id,time,a,b,c,d,e,f,g\nu,1,1,1,1,1,1,1,1\nu,2,,,,,,,", {
    values: "all",
  });
  assert.match(notes.join(), /Read as missing: a in 1 row, .* e in 1 row and 2 more\./);
});

Deno.test("ids that Parquet stores as floats are spelled as whole numbers", async () => {
  const table = await parquet(
    "SELECT unnest(['17850', 'NaN', NULL]::DOUBLE[]) AS id, DATE '2024-01-31' AS date, 1 AS amount",
  );
  const { log, notes } = await readAs("log.parquet", table);
  assert.deepEqual([log.ids, log.times[0]], [["17850"], Date.UTC(2024, 0, 31)]);
  assert.match(notes.join(), /Left out 2 rows/);
});

Deno.test("each format's faults are refused with their place", async () => {
  const bad = { ...ROWS[0], amount: "12 kg" };
  const withBad = `${JSON_LINES}\n\n${JSON.stringify(bad)}`;
  await refuses(readAs("a.jsonl", withBad), /a.jsonl: line 5, column "amount": "12 kg"/);
  await refuses(readAs("a.jsonl", withBad.slice(0, -3)), /line 5: .* not one whole JSON object/);
  await refuses(readAs("a.json", JSON.stringify([...ROWS, bad])), /item 4, column "amount"/);
  await refuses(readAs("a.jsonl", "\n"), /it is empty/);
  await refuses(readAs("a.jsonl", `{"a":"${"x".repeat(3e6)}"}\n`), /longer than the limit/);
  const table = await parquet("SELECT 1 AS id, 2 AS time, '12 kg' AS amount");
  await refuses(readAs("a.parquet", table), /row 1, column "amount": "12 kg"/);
  await refuses(readAs("a.parquet", table.slice(0, -9)), /not a whole Parquet file/);
  await refuses(readAs("a.xlsx", "PK\x03\x04"), /zip archive/);
  await refuses(readDataset([...ROWS, bad], options), /row 4, column "amount": "12 kg"/);
  await refuses(readDataset([{ id: 1, time: new Date(NaN) }]), /row 1, .*"Invalid Date"/);
  await refuses(readDataset([ROWS[0], [1, 2]]), /row 2 is not an object/);
  await refuses(readDataset([]), /it is empty/);
  await refuses(readDataset(undefined as never), /Give a path, an Arquero table/);
  await refuses(readDataset([{ who: "ann", at: 3 }]), /who \("ann"\), at \("3"\)/);
});

Deno.test("columns and event types have limits", async () => {
  const wide = Object.fromEntries(Array.from({ length: 5001 }, (_, i) => [`v${i}`, i]));
  await refuses(readAs("a.jsonl", JSON.stringify(wide)), /5001 columns and the limit is 5000/);
  const lines = Array.from({ length: 100_001 }, (_, i) => `a,1,${i}`);
  await refuses(readText(`id,time,event\n${lines.join("\n")}`), /100,001 different names/);
});
