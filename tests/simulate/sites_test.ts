// @ts-nocheck: tests are not held to types
import assert from "node:assert/strict";
import { join } from "node:path";
import { mean, rankScores, readDataset, rocAuc, simulateSites } from "rowbeat";
import { workspace } from "../commands/run.ts";

const { log, labels } = simulateSites({ sites: 600, perDay: 1 });
const presence = (name) =>
  [...labels.values.data].filter((_, cell) => labels.responses[cell % 8] === name);

Deno.test("common species live at about 40% of sites, and rare ones at about 6%", () => {
  for (const name of labels.responses) {
    const [share, room] = name.startsWith("rare") ? [0.06, 0.03] : [0.4, 0.06];
    assert.ok(Math.abs(mean(presence(name)) - share) < room, name);
  }
});

Deno.test("cold snaps show from day to day, and hardly in the year's mean", () => {
  const years = log.ids.map((_, site) => log.values[0].data.subarray(365 * site, 365 * (site + 1)));
  const auc = (summary) => rocAuc(rankScores(presence("common_c"), years.map(summary)));
  assert.ok(
    auc((year) => Math.min(...year.subarray(1).map((heat, day) => heat - year[day]))) > 0.9,
  );
  assert.ok(auc(mean) < 0.62);
});

Deno.test("simulate --sites writes files that read back as the same sites", async () => {
  using user = workspace();
  await user.succeed("simulate sites --sites 12 --seed 3");
  const [readings, species] = ["readings", "labels"].map((n) =>
    join(user.folder, `sites/${n}.csv`)
  );
  const made = simulateSites({ sites: 12, seed: 3 });
  const values = made.log.values.map(({ name }) => name);
  const read = await readDataset(readings, { values, labels: species });
  assert.deepEqual(read.log.ids, made.log.ids);
  assert.deepEqual(read.log.times, made.log.times);
  assert.deepEqual(read.log.values, made.log.values.toSorted((a, b) => a.name < b.name ? -1 : 1));
  assert.deepEqual([...read.labels.values.data], [...made.labels.values.data]);
  for (const options of ["--sites 5001", "--sites 5 --customers 5"]) {
    const { code, stderr } = await user.run(`simulate sites ${options}`);
    assert.equal(code, 2);
    assert.match(stderr, /--sites/);
  }
});
