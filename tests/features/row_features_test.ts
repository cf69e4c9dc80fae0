// @ts-nocheck: tests are not held to types
import * as fc from "fast-check";
import assert from "node:assert/strict";
import { columnsOf, featureOf } from "../../lib/features/rows/evaluate.ts";
import { datasetWithPages } from "./fields.ts";

const total = (numbers) => numbers.reduce((sum, number) => sum + number, 0);
const mean = (numbers) => total(numbers) / numbers.length;
const deviation = (x) => x.length < 2 ? NaN : Math.sqrt(mean(x.map((v) => (v - mean(x)) ** 2)));
const most = (numbers) => numbers.length ? Math.max(...numbers) : NaN;
const least = (numbers) => numbers.length ? Math.min(...numbers) : NaN;
const list = (events, key) => events.map((event) => event[key]);
const distinct = (events, key) => [...new Set(list(events, key))].sort((a, b) => a - b);
const amounts = (events) => list(events, "amount");
const gaps = (events) => distinct(events, "time").map((time, k, all) => time - all[k - 1]).slice(1);
const atOneTime = (pick) => (events) =>
  mean(amounts(events.filter(({ time }) => time === pick(list(events, "time")))));
const lastStep = (events) => most(list(events, "step"));

/** Each aggregate of values, written plainly. `select` gives the events of a changed description. */
const OF_VALUES = {
  count: (events) => events.length,
  sum: (events) => total(amounts(events)),
  logSum: (events) => Math.log1p(total(amounts(events))),
  mean: (events) => mean(amounts(events)),
  spread: (events) => deviation(amounts(events)),
  min: (events) => least(amounts(events)),
  max: (events) => most(amounts(events)),
  first: atOneTime(least),
  last: atOneTime(most),
  change: (events) => atOneTime(most)(events) - atOneTime(least)(events),
  trend: (events, { select, window }) =>
    mean(amounts(events)) - mean(amounts(select({ window: { skip: window?.skip } }))),
  sumPerTime: (events) => total(amounts(events)) / distinct(events, "time").length,
};
const OF_EVENTS = {
  count: (events) => events.length,
  share: (events, { select }) => events.length / select({ where: [] }).length,
  distinctTimes: (events) => distinct(events, "time").length,
  activeDays: (events) => new Set(list(events, "time").map(Math.floor)).size,
  distinctTypes: (events) => distinct(events, "type").length,
  timeSinceFirst: (events, { now }) => now - least(list(events, "time")),
  timeSinceLast: (events, { now }) => now - most(list(events, "time")),
  category: (events) => least(events.map(({ type }) => type === "view" ? 0 : 1)),
  stepsSince: (events, { history }) => lastStep(history) - lastStep(events),
  laterStep: (events, { select, versus }) =>
    Math.sign((lastStep(events) + 1 || 0) - (lastStep(select({ where: versus })) + 1 || 0)),
  gapBefore: (events, { history }) =>
    most(list(events, "time")) -
    most(list(history.filter(({ step }) => step < lastStep(events)), "time")),
  meanGap: (events) => mean(gaps(events)),
  overdue: (events, { now }) => (now - most(list(events, "time"))) / mean(gaps(events)),
  longestGap: (events) => most(gaps(events)),
  irregularity: (events) => deviation(gaps(events)) / mean(gaps(events)),
};

const [BUY, CART] = [{ value: "buy" }, { field: "page", value: "cart" }];
const TRIPLE = [BUY, { value: "view", back: 1 }, { ...CART, back: 2 }];
const SELECTIONS = [undefined, [BUY], [BUY, CART], TRIPLE.slice(0, 2), TRIPLE].flatMap((where) =>
  [undefined, { days: 2.5 }, { steps: 3 }, { steps: 1, skip: 1 }, { skip: 2 }].flatMap((window) =>
    [undefined, {}, { field: "page", followers: true }].map((like) => ({ where, window, like }))
  )
);
const FEATURES = SELECTIONS.flatMap((selection) => [
  ...Object.keys(OF_VALUES).map((aggregate) => ({ aggregate, of: "amount", ...selection })),
  ...Object.keys(OF_EVENTS).map((aggregate) => (
    { aggregate, categories: ["view"], versus: [CART], ...selection }
  )),
]);

/** The events of a history that a description selects, written plainly. */
function selected(history, { where = [], window = {}, like, of, now }) {
  const valuesAt = (at, field = "type") =>
    distinct(history.filter(({ step }) => step === at), field);
  const [current, ...others] = valuesAt(lastStep(history), like?.field);
  const scope = !like ? history : others.length ? [] : history.filter((event) => {
    const own = like.followers
      ? valuesAt(event.step - 1, like.field)
      : [event[like.field ?? "type"]];
    return own.length === 1 && own[0] === current;
  });
  const { days = Infinity, steps = Infinity, skip = 0 } = window;
  const kept = distinct(scope, "step").reverse().slice(skip, skip + steps);
  return scope.filter((event) =>
    kept.includes(event.step) && event.time >= now - days && !(of && Number.isNaN(event[of])) &&
    where.every(({ field = "type", value, back }) =>
      back ? valuesAt(event.step - back, field).includes(value) : event[field] === value
    )
  );
}

// A value that is mostly missing is found in another way.
for (const [tiebreak, missing] of [[false, 1], [true, 1], [false, 12]]) {
  Deno.test(`each aggregate equals its plain definition, tiebreak ${tiebreak}, ${missing} missing to 3`, async () => {
    const time = fc.integer({ min: 0, max: 24 }).map((half) => half / 2);
    const event = fc.tuple(
      fc.constantFrom(..."ab"),
      time,
      fc.constantFrom("buy", "view"),
      fc.constantFrom(...Array(missing).fill(NaN), 0, 1, 7),
      fc.constantFrom("cart", "blog"),
    );
    const lists = [[event, 40], [fc.tuple(fc.nat(), time), 6]].map(([item, maxLength]) =>
      fc.array(item, { minLength: 1, maxLength, size: "max" })
    );
    await fc.assert(
      fc.property(...lists, (rows, asked) => {
        const data = datasetWithPages(rows);
        const { ids, offsets, times, types, fields: [pages], values } = data.log;
        data.log.tiebreak = tiebreak;
        const examples = {
          entities: Int32Array.from(asked, ([entity]) => entity % ids.length),
          times: Float64Array.from(asked, ([, now]) => now),
        };
        const columns = columnsOf(FEATURES, { data, examples });
        examples.entities.forEach((entity, i) => {
          const now = examples.times[i];
          const own = [...times.keys()].slice(offsets[entity], offsets[entity + 1]);
          const history = own.filter((e) => times[e] < now).map((e, k) => ({
            time: times[e],
            step: tiebreak ? k : new Set(times.subarray(own[0], e + 1)).size - 1,
            type: types.names[types.codes[e]],
            page: pages.names[pages.codes[e]],
            amount: values[0].data[e],
          }));
          FEATURES.forEach((feature, place) => {
            const select = (changes) => selected(history, { ...feature, now, ...changes });
            const plain = (feature.of ? OF_VALUES : OF_EVENTS)[feature.aggregate];
            const wanted = plain(select(), { ...feature, now, history, select });
            const found = columns[place][i];
            if (Object.is(found, wanted) || Math.abs(found - wanted) < 1e-5) return;
            assert.fail(`${JSON.stringify(feature)} is ${found}, not ${wanted}`);
          });
        });
      }),
      { seed: 1, numRuns: 25 },
    );
  });
}

Deno.test("a product of values is summed event by event, and the cut-off has a weekday and hour", () => {
  const data = datasetWithPages([["a", 0, "buy", 2], ["a", 1, "buy", 3], ["a", 2, "buy", NaN]]);
  const examples = {
    entities: Int32Array.of(0),
    times: Float64Array.of(Date.UTC(2024, 0, 7, 13, 30)),
  };
  const features = [
    { aggregate: "sum", of: "amount", by: "amount" },
    { aggregate: "weekday" },
    { aggregate: "hour" },
  ];
  assert.deepEqual(columnsOf(features, { data, examples }).map(([cell]) => cell), [13, 6, 13]);
});

Deno.test("a description names its column", () => {
  const names = {
    "mean of amount for buy and page cart in the last 7 days": {
      aggregate: "mean",
      of: "amount",
      where: [BUY, CART],
      window: { days: 7 },
    },
    "count of buy straight after view in the last hour": {
      aggregate: "count",
      where: TRIPLE.slice(0, 2),
      window: { days: 1 / 24 },
    },
    "page at the 3rd last step": {
      aggregate: "category",
      field: "page",
      categories: [],
      window: { steps: 1, skip: 2 },
    },
    "share of buy straight after the current page": {
      aggregate: "share",
      where: [BUY],
      like: { field: "page", followers: true },
    },
  };
  for (const [name, feature] of Object.entries(names)) {
    assert.equal(featureOf(feature, "calendar").name, name);
  }
});
