// @ts-nocheck: tests are not held to types
// From bytes to cells: compression, encodings, quotes, several files and typed formats.
import assert from "node:assert/strict";
import { Buffer } from "node:buffer";
import { spawnSync } from "node:child_process";
import { constants, gzipSync, zstdCompressSync } from "node:zlib";
import { readDataset } from "../../lib/read/mod.ts";
import { workspace } from "../commands/run.ts";
import { parquet, readFiles, readText, refuses, workbook } from "./files.ts";

const [TOP, BOTTOM] = ["id,time\na,1\n", "b,2\nc,3\n"];
const ids = async (reading) => (await reading).log.ids;
const zstd = (text) => zstdCompressSync(text, { params: { [constants.ZSTD_c_checksumFlag]: 1 } });

for (const [kind, pack] of [["gzip", gzipSync], ["zstd", zstd]]) {
  Deno.test(`${kind}: every member is read, and a cut or changed file is refused`, async () => {
    const [top, bottom] = [pack(TOP), pack(BOTTOM)];
    const whole = Buffer.concat([top, bottom]);
    assert.deepEqual(await ids(readText(whole)), ["a", "b", "c"]);
    const damaged = new RegExp(`log.csv: its ${kind} data is damaged`);
    for (const cut of [1, 2, 5, 9, bottom.length - 3, bottom.length + 1]) {
      await refuses(readText(whole.subarray(0, -cut)), damaged);
    }
    whole[whole.length - (kind === "gzip" ? 6 : 2)] ^= 1;
    await refuses(readText(whole), damaged);
  });
}

Deno.test("any encoding is read when it is named, and none is guessed", async () => {
  const windows = Buffer.from("id,time\n\x80 caf\xe9,1\n", "latin1");
  const wide = Buffer.from("\ufeffid,time\n😀,1\n", "utf16le");
  for (const encoding of ["windows-1252", "latin-1"]) {
    assert.deepEqual(await ids(readText(windows, { encoding })), ["€ café"]);
  }
  for (const bytes of [windows, wide, Buffer.from(TOP, "utf16le")]) {
    await refuses(readText(bytes), /not utf-8 text. Give its --encoding/);
  }
  assert.deepEqual(await ids(readText(wide.swap16(), { encoding: "utf-16be" })), ["😀"]);
  await refuses(readText(TOP, { encoding: "klingon" }), /--encoding klingon/);
  const hints = { encoding: "windows-1252" };
  assert.deepEqual(await ids(readText(windows, { hints })), ["€ café"]);
  await refuses(readText("id,time\ncafé,1\n", { hints }), /not windows-1252 text/);
});

Deno.test("a cell is read whole, or its line is refused", async () => {
  for (
    const text of ["id,time\r\n17,1\r27,2\r37,3\r", 'id,time,"a\nb"\r\r\n17,1,\r\r\n27,2,\n37,3,']
  ) {
    assert.deepEqual(await ids(readText(text)), ["17", "27", "37"]);
  }
  for (const cell of ['"Moss" plan', '"a" "b"', '"1234', '"say \\"hi\\""', '"5\\""']) {
    await refuses(readText(`id,time,x\n\na,1,"b\nc"\nd,2,${cell}`), /line 5 opens a quote/);
  }
  await refuses(readText("id,time,x\na,1,b\rc\n"), /line 3 has fewer cells/);
  assert.deepEqual(await ids(readText('id,time\n5" nail,1\n  "a,b" ,2\n')), ['5" nail', "a,b"]);
});

Deno.test("a repeated header is no row, and lines are counted past it", async () => {
  const text = `${TOP}\ufeff"id","time"\r\n${BOTTOM}`;
  assert.deepEqual(await ids(readText(text)), ["a", "b", "c"]);
  await refuses(readText(`A title\n${text}\nd,x`), /line 8, column "time"/);
});

Deno.test("rows are whole and lines are right across chunks", async () => {
  const rows = Array.from({ length: 60_000 }, (_, i) => `"é\r\n${i % 7}",${i}\r\r\n`).join("");
  const { log } = await readText(`id,time\n${rows}`);
  assert.deepEqual([log.ids.length, log.ids[0], log.times.length], [7, "é\r\n0", 60_000]);
  await refuses(readText(`id,time\n${rows}a,1,2`), /line 120002 has more/);
});

Deno.test("formats that are not read are named", async () => {
  for (
    const [start, name] of [
      ["PK\x03\x04", /zip archive/],
      ["BZh91AY&SY", /bzip2/],
      ["\xfd7zXZ\0", /xz/],
      ["\xd0\xcf\x11\xe0", /old xls/],
      ['<?xml version="1.0"?>\n<log>', /XML.*XES/],
    ]
  ) {
    await refuses(readText(Buffer.from(start, "latin1")), name);
    await refuses(readText(gzipSync(Buffer.from(start, "latin1"))), name);
  }
});

Deno.test("limits are named", async () => {
  await refuses(readText("A title\n".repeat(100) + TOP), /header is below the limit of 100 rows/);
  assert.deepEqual(await ids(readText("A title\n".repeat(98) + TOP)), ["a"]);
  const nested = (depth) => `{"id":"a","time":1,"x":${'{"x":'.repeat(depth)}1${"}".repeat(depth)}}`;
  assert.deepEqual(await ids(readText(nested(99))), ["a"]);
  for (const depth of [100, 100_000]) {
    await refuses(readText(`${nested(1)}\n${nested(depth)}`), /line 2: .* nested deeper/);
  }
});

Deno.test("JSON: half an emoji is no fault, and a cut array is", async () => {
  const rows = ["\ud83d", "\ud83e", "😀", "\\ud83d!"].map((id) => ({ id, time: 1, x: "\ude00" }));
  const array = JSON.stringify(rows).replace("😀", "\\ud83d\\ude00");
  assert.deepEqual(await ids(readText(array)), ["\\ud83d", "\\ud83d!", "\\ud83e", "😀"]);
  await refuses(readText(`${array.slice(0, -1)},`), /not a whole JSON array/);
  await refuses(readText(`${array.slice(0, -1)},3]`), /item 5: "3" is not one whole/);
});

Deno.test("files, patterns and folders are one table, matched by name", async () => {
  using user = workspace();
  user.write("log/a.csv", "id,time,v\na,1,10\n");
  user.write("log/b.csv", "V;Time;ID\n20;2;b\n");
  for (const name of ["_SUCCESS", ".a.csv.crc"]) user.write(`log/${name}`, "\0");
  user.write("log/empty.csv", "");
  const at = (name) => `${user.folder}/log/${name}`;
  for (const source of [at(""), at("*"), [at("b.csv"), at("a.csv"), at("a.*")]]) {
    const { log } = await readDataset(source, { values: ["v"] });
    assert.deepEqual([log.ids, [...log.values[0].data]], [["a", "b"], [10, 20]]);
  }
  await refuses(readDataset(at("*.tsv")), /no file matches/);
  user.write("log/c.csv", "id,time\n\nc,x\n");
  await refuses(readDataset(at("")), /line 3 of .*c\.csv, column "time"/);
  await refuses(readDataset(at(""), { values: ["v"] }), /c\.csv: it has no column "v"/);
});

Deno.test("the folders of a partitioned table are columns", async () => {
  const { log } = await readFiles({
    "event=a%20b/0.parquet": await parquet("SELECT 1 AS id, 5 AS time"),
    "event=007/0.parquet": await parquet("SELECT 6.5 AS time, 2::DOUBLE AS id"),
  });
  assert.deepEqual([log.ids, [...log.times]], [["1", "2"], [5, 6.5]]);
  assert.deepEqual([...log.types.codes].map((code) => log.types.names[code]), ["a b", "007"]);
});

Deno.test("Parquet: binary ids, names alike but for case, and nanoseconds", async () => {
  const bytes = ["\\x00a", "a\\x00", " a", "a", "\\xFF", "\\x5Cxff"].map((id) => `'${id}'::BLOB`);
  const binary = await parquet(`SELECT unnest([${bytes}]) AS id, 1 AS time`);
  assert.equal((await ids(readText(binary))).length, bytes.length);

  // DuckDB will not write such names, so they are changed in the file.
  const table = Buffer.from(await parquet("SELECT 'a' AS WHO, 'b' AS qqq, 1 AS time"));
  const named = (name) => Buffer.from(table.toString("latin1").replaceAll("qqq", name), "latin1");
  assert.deepEqual(await ids(readText(named("who"), { id: "who" })), ["b"]);
  await refuses(readText(named("WHO"), { id: "WHO" }), /2 columns are named "WHO"/);

  const ticks = await parquet(`SELECT 1 AS id, 1 AS time, chr((97 + i)::INT) AS event,
    make_timestamp_ns(1700000000000000000 + 11 - i) AS tick FROM range(12) AS t(i)`);
  const { log } = await readText(ticks, { tiebreak: "tick" });
  assert.deepEqual([...log.types.codes], [11, 10, 9, 8, 7, 6, 5, 4, 3, 2, 1, 0]);
});

Deno.test("each of Parquet's types of time is read, and an infinite one is refused", async () => {
  const read = async (time, type) =>
    readText(await parquet(`SELECT 1 AS id, '${time}'::${type} AS time`));
  for (const type of ["TIMESTAMP", "TIMESTAMPTZ", "TIMESTAMP_NS", "TIMESTAMPTZ_NS"]) {
    const { log } = await read("2024-01-31 10:00:00.00025", type);
    assert.equal(log.times[0], Date.UTC(2024, 0, 31, 10) + 0.25);
    await refuses(read("infinity", type), /row 1, column "time"/);
  }
  assert.equal((await read("2024-01-31", "DATE")).log.times[0], Date.UTC(2024, 0, 31));
});

Deno.test("attributes and labels may be several files in any format", async () => {
  using user = workspace();
  const at = (name) => `${user.folder}/${name}`;
  user.write("log.csv", TOP + BOTTOM);
  user.write("parts/1.json", '[{"id":"a","won":1},{"id":"b","won":0}]');
  Deno.writeFileSync(at("parts/2.xlsx"), workbook({ Won: [["won", "id"], [1, "c"]] }));
  const { labels } = await readDataset(at("log.csv"), { labels: at("parts") });
  assert.deepEqual([...labels.values.data], [1, 0, 1]);
  const attributes = [at("parts/1.json"), at("parts/2.xlsx")];
  const { notes } = await readDataset(at("log.csv"), { attributes });
  assert.match(notes.join(), /Attributes of .*won/);
});

Deno.test("a workbook's first sheet is read, or the one that is named", async () => {
  const time = new Date("2024-01-31T10:20:31Z");
  const book = workbook({
    Orders: [["Report"], [], ["id", "time", "v"], [17, time, 1.234]],
    Other: [["id", "time"], ["a\nb", time], ["c", "soon"]],
  });
  const { log } = await readText(book, { values: ["v"] });
  assert.deepEqual([log.ids, log.times[0], log.values[0].data[0]], [["17"], +time, 1.234]);
  await refuses(readText(book, { sheet: "Other" }), /row 3, column "time": "soon"/);
  await refuses(readText(book, { sheet: "Sales" }), /no sheet "Sales".*Orders/);
});

Deno.test("standard input is read, permissions are named, and no scratch file is left", () => {
  using user = workspace();
  const script = `import { readDataset } from "${import.meta.resolve("../../lib/read/mod.ts")}";
    for (const path of ["-", "${user.folder}/bad.csv", "${user.folder}/denied.csv"]) {
      console.log(await readDataset(path).then(({ log }) => log.ids.join(), String));
    }`;
  user.write("read.js", script);
  user.write("bad.csv", 'id,time\n"');
  Deno.mkdirSync(`${user.folder}/scratch`);
  const flags = ["read", "write", "env", "ffi", "sys"].map((name) => `--allow-${name}`);
  const { stdout } = spawnSync(Deno.execPath(), [
    ...["run", "-c", "deno.json", ...flags, `--deny-read=${user.folder}/denied.csv`],
    `${user.folder}/read.js`,
  ], {
    input: gzipSync(TOP + BOTTOM),
    env: { ...Deno.env.toObject(), TMPDIR: `${user.folder}/scratch` },
  });
  assert.match(String(stdout), /^a,b,c\n.*line 2 opens.*\n.*outside the permissions/);
  assert.deepEqual([...Deno.readDirSync(`${user.folder}/scratch`)], []);
});

Deno.test("an odd row is found on its own line, wherever it lies among plain ones", async () => {
  const plain = Array.from({ length: 40 }, (_, i) => `u${i},${i}\n`);
  for (const at of [0, 15, 16, 17, 31, 32, 33, 40]) {
    const file = (odd: string) => `id,time\n${plain.toSpliced(at, 0, odd).join("")}`;
    await refuses(readText(file("a,1,b\n")), new RegExp(`line ${at + 2} has more cells`));
    await refuses(readText(`${file("id,time\n\n")}a,x\n`), /line 44, column "time"/);
  }
});
