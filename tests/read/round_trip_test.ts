// @ts-nocheck: tests are not held to types
// Any table, written in any way, gives its own cells back. A damaged one gives those or a refusal.
import assert from "node:assert/strict";
import { Buffer } from "node:buffer";
import { constants, gzipSync, zstdCompressSync } from "node:zlib";
import * as fc from "fast-check";
import { InputError } from "../../lib/base/mod.ts";
import { literal } from "../../lib/read/database.ts";
import { loadTable, withFile } from "../../lib/read/table.ts";
import { workspace } from "../commands/run.ts";
import { parquet, workbook } from "./files.ts";

const HEADER = ["id", "a", "b"];
const oneOf = (...choices) => fc.constantFrom(...choices);
const piece = oneOf(...'"",;|\t \n\r\\\'#éÿ{}7', "\r\n", "NULL", "id", '\\"');
// Spaces around a cell are not part of it.
const cell = fc.array(piece, { maxLength: 5 }).map((pieces) => pieces.join("").trim());
const tables = fc.array(fc.tuple(cell, cell), { minLength: 1, maxLength: 6 })
  .map((rows) => rows.map((cells, i) => [`u${i}`, ...cells]));

const objects = (rows) => rows.map(([id, a, b]) => ({ id, a, b }));
const ENCODINGS = {
  "utf-8": (text) => Buffer.from(text),
  "windows-1252": (text) => Buffer.from(text, "latin1"),
  "utf-16le": (text) => Buffer.from(`\ufeff${text}`, "utf16le"),
  "utf-16be": (text) => Buffer.from(text, "utf16le").swap16(),
};
const PACKINGS = {
  none: (bytes) => bytes,
  gzip: gzipSync,
  zstd: (bytes) => zstdCompressSync(bytes, { params: { [constants.ZSTD_c_checksumFlag]: 1 } }),
};

/** Ways to spoil the last cell of a CSV file. */
const MISQUOTES = [
  (text) => `"${text.replaceAll('"', '""')}`,
  (text) => `"x" ${text.replace(/[\r\n]/g, "")}y`,
  (text) => `"x" "${text.replaceAll('"', '""')}"`,
  (text) => `"x\\"y${text.replaceAll('"', '\\"')}"`,
];

function csv(rows, { separator, end, quoteAll, title, misquote }) {
  const spell = (text) =>
    quoteAll || /^"|[\r\n]/.test(text) || text.includes(separator)
      ? `"${text.replaceAll('"', '""')}"`
      : text;
  const lines = [HEADER, ...rows].map((cells) => cells.map(spell));
  if (misquote) lines.at(-1)[2] = misquote(rows.at(-1)[2]);
  return (title ? `Export${end}${end}` : "") + lines.map((line) => line.join(separator)).join(end);
}

const text = (write) => (rows, way) => ENCODINGS[way.encoding](write(rows, way));
const FORMATS = {
  csv: text(csv),
  "JSON Lines": text((rows, { end }) => objects(rows).map((row) => JSON.stringify(row)).join(end)),
  "a JSON array": text((rows, { title }) => JSON.stringify(objects(rows), null, title ? 1 : 0)),
  xlsx: (rows) => workbook({ Log: [HEADER, ...rows] }),
  Parquet: (rows) =>
    parquet(`FROM (VALUES ${rows.map((cells) => `(${cells.map(literal)})`)}) AS t(${HEADER})`),
};

const ways = fc.record({
  separator: oneOf(",", ";", "\t", "|"),
  end: oneOf("\n", "\r\n", "\r", "\r\r\n"),
  encoding: oneOf(...Object.keys(ENCODINGS)),
  packing: oneOf(...Object.keys(PACKINGS)),
  quoteAll: fc.boolean(),
  title: fc.boolean(),
  damage: oneOf("none", "none", "cut", "flip", "misquote"),
  at: fc.nat(),
});

const cellsOf = (path, encoding) =>
  withFile(path, { encoding, expected: HEADER }, async (file) => {
    const table = await loadTable(file, "id", HEADER);
    const cells = HEADER.map((name) =>
      `coalesce(${table.texts.get(file.header.indexOf(name))}, '')`
    );
    return table.db.rows(`SELECT ${cells} FROM cells WHERE is_data`);
  });

for (const [format, write] of Object.entries(FORMATS)) {
  Deno.test(`${format} gives the same cells back, or a refusal if it is damaged`, async () => {
    using user = workspace();
    const [path, seen] = [`${user.folder}/table`, new Set()];
    const property = fc.asyncProperty(tables, ways, async (rows, { damage, at, ...way }) => {
      const misquote = damage === "misquote" && MISQUOTES[at % MISQUOTES.length];
      let bytes = Buffer.from(PACKINGS[way.packing](await write(rows, { ...way, misquote })));
      // Without a checksum, a changed or cut file may be a sound file of other cells.
      const checked = way.packing !== "none";
      const hasEnd = checked || !["csv", "JSON Lines"].includes(format);
      const damaged = { cut: hasEnd, flip: checked, misquote: format === "csv" }[damage];
      if (damaged && damage === "cut") bytes = bytes.subarray(0, at % bytes.length);
      if (damaged && damage === "flip") bytes[at % bytes.length] ^= 1 << (at % 7);
      Deno.writeFileSync(path, bytes);
      const found = await cellsOf(path, way.encoding).catch((error) => {
        if (!damaged || !(error instanceof InputError)) throw error;
        assert.doesNotMatch(error.message, /Error|strict_mode/);
      });
      seen.add(Boolean(found));
      if (found) assert.deepEqual(found, rows);
    });
    await fc.assert(property, {
      seed: 1,
      unbiased: true,
      endOnFailure: true,
      numRuns: format === "csv" ? 150 : 25,
    });
    assert.equal(seen.size, 2);
  });
}
