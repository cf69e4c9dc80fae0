// @ts-nocheck: tests are not held to types
// What the reader assumes of DuckDB.
import assert from "node:assert/strict";
import { readDataset } from "rowbeat";
import { fileQuery, openDatabase } from "../../lib/read/database.ts";
import { workspace } from "../commands/run.ts";

Deno.test("a path names one file", { ignore: Deno.build.os === "windows" }, async () => {
  using user = workspace();
  const names = [
    "a1.csv",
    "a[1].csv",
    "a?.csv",
    "**",
    "s3:a.csv",
    "a.zst",
    "x/a\\b.csv",
    "x/a1.csv",
    "x\\a*.csv",
  ];
  for (const name of names) user.write(name, `id,time\n${name},2024-01-01\n`);
  const idIn = async (name) => (await readDataset(`${user.folder}/${name}`)).log.ids[0];
  for (const name of names) assert.equal(await idIn(name), name);
  Deno.mkdirSync(`${user.folder}/x/y`);
  Deno.symlinkSync(`${user.folder}/x/y`, `${user.folder}/link`);
  assert.equal(await idIn("link/../a1.csv"), "x/a1.csv");
});

Deno.test("the database fetches nothing, and refuses where it would spill", async () => {
  const db = await openDatabase();
  const fetches = "FROM duckdb_settings() SELECT value WHERE name LIKE 'auto%_known_extensions'";
  assert.deepEqual(await db.rows(fetches), [["false"], ["false"]]);
  await db.rows("SET memory_limit = '10MB'");
  await assert.rejects(
    db.rows("CREATE TABLE big AS SELECT random() FROM range(10000000)"),
    /InputError.*does not fit in memory/,
  );
  const query = fileQuery(db, "a.parquet", "it is not whole");
  await assert.rejects(query("CREATE TABLE big AS FROM range(1e7::INT)"), /does not fit in memory/);
  db.close();
});

Deno.test("attributes may be a table in memory", async () => {
  const events = ["a", "b"].map((id) => ({ id, time: "2024-01-01" }));
  const attributes = [{ id: "b", seats: 5 }, { id: "a", seats: 3 }];
  const { notes } = await readDataset(events, { attributes });
  assert.match(notes.join("\n"), /Attributes of the table, by id, undated: seats \(number\)/);
});
