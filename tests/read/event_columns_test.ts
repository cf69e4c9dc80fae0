// @ts-nocheck: tests are not held to types
import assert from "node:assert/strict";
import { readText, refuses } from "./files.ts";

const HEADER = 'id,time,title,"code, raw",correct,session\n';
const ROWS = ["a,1,Maze,2000,,s1", "a,2,Maze,4100,True,s1", 'a,3,"x,y",z,0,', 'a,4,x,"y,z",0,s0'];
const LOG = HEADER + ROWS.join("\n");
const typesOf = ({ log: { types } }) => [...types.codes].map((code) => types.names[code]);

Deno.test("types are composed from several columns, with empty parts and commas", async () => {
  const data = await readText(LOG, { event: "title,code, raw, Correct" });
  assert.deepEqual(typesOf(data), ["Maze,2000,", "Maze,4100,true", '"x,y",z,0', 'x,"y,z",0']);
  assert.deepEqual(data.reading.event, ["title", "code, raw", "correct"]);
  assert.deepEqual((await readText(LOG, data.reading)).log, data.log);
  const mixed = await readText(HEADER + "a,1,7.0,1,TRUE,\na,2,7,1,true,", {
    event: "correct,title",
  });
  assert.deepEqual(mixed.log.types.names, ["true,7"]);
  const alone = await readText(LOG, { event: "code, raw" });
  assert.deepEqual(typesOf(alone), ["2000", "4100", "z", "y,z"]);
  await refuses(readText(LOG, { event: "title,cod" }), /no column "cod"/);
});

Deno.test("visits and outcomes are read, remembered and left out of all values", async () => {
  const { log, reading } = await readText(LOG, { visit: "session", success: "correct" });
  assert.deepEqual([...log.outcomes], [-1, 1, 0, 0]);
  assert.deepEqual([...log.visits], [2, 2, -1, 1]);
  assert.deepEqual([reading.visit, reading.success], ["session", "correct"]);
  const options = { success: "ok", visit: "v", values: "all" };
  const numeric = await readText("id,time,ok,v,n\na,1,1.0,7,3\n", options);
  assert.deepEqual(numeric.reading.values, ["n"]);
  await refuses(readText(LOG, { success: "title" }), /line 2, column "title": "Maze" is neither/);
});

Deno.test("rows that differ only in visit or outcome give one log in any order", async () => {
  const rows = ["a,1,x,,1,s1", "a,1,x,,0,s1", "a,1,x,,1,s2"];
  const read = async (lines) =>
    (await readText(HEADER + lines.join("\n"), { visit: "session", success: "correct" })).log;
  assert.deepEqual(await read(rows.toReversed()), await read(rows));
});
