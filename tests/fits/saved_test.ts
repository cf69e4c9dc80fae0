// @ts-nocheck: tests are not held to types
import assert from "node:assert/strict";
import * as fc from "fast-check";
import {
  dense,
  fit,
  InputError,
  loadFit,
  parseResults,
  reportHtml,
  resultsText,
  saveFit,
  score,
  scoresCsv,
  simulateCompany,
} from "rowbeat";
import { decodeSaved, encodeSaved } from "../../lib/fits/mod.ts";
import { FIT_VERSION } from "../../lib/fits/saving.ts";
import { RESULTS_VERSION } from "../../lib/study/results/results.ts";
import { fixture, sample, VERSIONS } from "../fixtures/saved_cases.ts";

/** Where a fit's file holds its format version. */
const VERSION_AT = 12;

Deno.test("every format version has its saved files", () => {
  for (let version = 1; version <= FIT_VERSION; version++) assert.ok(VERSIONS[version].cases);
  for (let version = 1; version <= RESULTS_VERSION; version++) assert.ok(VERSIONS[version].run);
});

for (const [key, { cases, run }] of Object.entries(VERSIONS)) {
  const version = Number(key);
  const saved = (name) => fixture(name, version);

  for (const [name, { data, rows }] of Object.entries(cases)) {
    Deno.test(`a version ${version} fit of ${name} opens and scores as it did`, async () => {
      assert.equal(Deno.readFileSync(saved(`${name}.fit`))[VERSION_AT], version);
      const scores = await score(loadFit(saved(`${name}.fit`)), await data());
      const cells = (text) => text.trim().split(/[,\n]/);
      const expected = cells(Deno.readTextFileSync(saved(`${name}.csv`)));
      const actual = cells(scoresCsv(scores.slice(0, rows)));
      assert.equal(actual.length, expected.length);
      // A faster kernel may add in another order, so the last digits may differ between releases.
      actual.forEach((cell, i) =>
        assert.ok(
          cell === expected[i] || Math.abs(cell / expected[i] - 1) < 1e-4,
          `${cell}, ${expected[i]}`,
        )
      );
    });
  }

  if (!run) continue;
  Deno.test(`version ${version} results open whole`, async () => {
    const text = Deno.readTextFileSync(saved("results.json"));
    assert.equal(parseResults(text).formatVersion, version);
    assert.equal(resultsText(parseResults(text)), text);
    assert.match(await reportHtml(parseResults(text)), /Verdict/);
    const { details: _, ...partial } = JSON.parse(text);
    assert.throws(() => parseResults(JSON.stringify(partial)), /did not write it/);
  });
}

Deno.test("newer results are refused", () => {
  assert.throws(() => parseResults(`{"formatVersion": ${RESULTS_VERSION + 1}}`), /newer/);
});

Deno.test("a cut, changed, foreign or newer fit is refused", async () => {
  const whole = Deno.readFileSync(fixture("gru.fit"));
  const open = (bytes) => () => decodeSaved(bytes, { name: "x.fit", code: "" });
  await fc.assert(
    fc.property(fc.nat(whole.length - 1), fc.integer({ min: 1, max: 255 }), (at, flip) => {
      assert.throws(open(whole.subarray(0, at)), /cut short/);
      assert.throws(open(whole.with(at, whole[at] ^ flip)), InputError);
    }),
    { seed: 1 },
  );
  assert.throws(open(new TextEncoder().encode("id,score\n")), /not a saved fit/);
  assert.throws(open(whole.with(VERSION_AT, FIT_VERSION + 1)), /newer/);
});

/** An encoder of the user's own. */
export const linear = (scope, { row }) => dense(scope.at("out"), row, { units: scope.outputs });

Deno.test("a saved fit holds the name of an own encoder, and the loader supplies the code", async () => {
  const data = await sample();
  const encoder = { module: import.meta.url, export: "linear" };
  const model = await fit(data, { effort: "course", model: { name: "mine", encoder }, epochs: 1 });
  const path = Deno.makeTempFileSync();
  saveFit(path, model);
  assert.doesNotMatch(Deno.readTextFileSync(path), /saved_test/);
  await assert.rejects(score(loadFit(path), data), /--code/);
  assert.equal(
    scoresCsv(await score(loadFit(path, { code: import.meta.url }), data)),
    scoresCsv(await score(model, data)),
  );
  Deno.removeSync(path);
  const bytes = encodeSaved({ module: "elsewhere.ts" });
  assert.deepEqual(decodeSaved(bytes, { name: "x", code: "mine.ts" }), { module: "mine.ts" });
});

Deno.test("data of another kind, and an as-of past the log's end, are refused", async () => {
  const model = loadFit(fixture("gbt.fit"));
  await assert.rejects(score(model, simulateCompany({ customers: 200 })), /one log file/);
  await assert.rejects(fit(await sample(), { model: "gbt", asOf: "2030-01-01" }), /log ends on/);
});

Deno.test("ids that a spreadsheet would run stay text", async () => {
  const { table } = await import("arquero");
  const id = ["=1+1", "@a", "-2+3", "-7", 'a,"b"', "007"];
  assert.equal(
    scoresCsv(table({ id, "=x": id.map(() => -0.5) })).trimEnd(),
    ["id,'=x", "'=1+1,-0.5", "'@a,-0.5", "'-2+3,-0.5", "-7,-0.5", '"a,""b""",-0.5', "007,-0.5"]
      .join("\n"),
  );
});

Deno.test("a fit that lacks one of its network's weights is refused", async () => {
  const model = loadFit(fixture("gru.fit"));
  delete Object(model.fit.state).weights["head/out/bias"];
  await assert.rejects(score(model, await sample()), /"head\/out\/bias", which the fit never/);
});
