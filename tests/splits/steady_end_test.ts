// @ts-nocheck: tests are not held to types
// Where steady activity ends, on simulated logs of many shapes.
import assert from "node:assert/strict";
import { seededRandom } from "../../lib/base/mod.ts";
import { steadyEnd } from "../../lib/events/mod.ts";

const SEEDS = 100;

/** Visits arrive at `rate(day)` a day, each with up to `lines` events. Each is its own entity. */
function simulate(seed, { days, rate, lines = 1, ahead = [] }) {
  const random = seededRandom(seed, "steady end");
  const wait = () => -Math.log(1 - random.uniform());
  const [times, offsets] = [[], [0]];
  for (let day = 0; day < days; day++) {
    for (let at = wait() / rate(day); at < 1; at += wait() / rate(day)) {
      offsets.push(times.push(...new Array(1 + random.below(lines)).fill(day + at)));
    }
  }
  const end = Math.floor(times.at(-1)) + 1;
  for (const later of ahead) offsets.push(times.push(days + later));
  return { log: { times: Float64Array.from(times), offsets: Int32Array.from(offsets) }, end };
}

/** In how many simulated logs the end is `wanted`, or by default that of the last true event. */
function right(shape, wanted) {
  return Array.from({ length: SEEDS }, (_, seed) => simulate(seed, shape))
    .filter(({ log, end }) => steadyEnd(log, 1) === (wanted ?? end)).length;
}

const weekdays = (weekend) => (day) => day % 7 < 5 ? 60 : weekend;
const every = (period, events) => (day) => day % period === 0 ? events : 0;
const CLEAN = {
  "even": { days: 120, rate: () => 60 },
  "sparse": { days: 120, rate: () => 2 },
  "very sparse": { days: 300, rate: () => 0.3 },
  "in bursts": { days: 120, rate: () => 5, lines: 30 },
  "closed at weekends, to a Monday": { days: 120, rate: weekdays(0) },
  "quiet at weekends, to a Sunday": { days: 119, rate: weekdays(6) },
  "weekly": { days: 71, rate: every(7, 400) },
  "monthly": { days: 361, rate: every(30, 400) },
  "growing": { days: 120, rate: (day) => 1 + day },
  "slowly declining": { days: 120, rate: (day) => 300 * 0.98 ** day },
  // Now and then noise turns a fall of 10% into one of 25%, and the last week is lost.
  "declining by the week": {
    days: 141,
    rate: (day) => every(7, 1000)(day) * 0.985 ** day,
    least: 90,
  },
  "back from a holiday": { days: 120, rate: (day) => day >= 105 && day < 116 ? 0 : 60 },
  "back from a closed season": { days: 330, rate: (day) => day >= 200 && day < 310 ? 0 : 60 },
  "back at half the rate": { days: 340, rate: (day) => day < 270 ? 100 : day < 310 ? 0 : 50 },
  "early in a new season": {
    days: 2 * 365 + 18,
    rate: (day) => day % 365 < 150 ? Math.min(90, 10 + 2 * (day % 365)) : 0,
  },
  "a week after a sale": { days: 120, rate: (day) => day === 112 ? 600 : 60 },
  "five days long": { days: 5, rate: () => 200 },
};

for (const [name, shape] of Object.entries(CLEAN)) {
  Deno.test(`a log keeps its end, with or without rows dated ahead: ${name}`, () => {
    for (const ahead of [[], [150], [150, 151, 152, 4000]]) {
      const count = right({ ...shape, ahead });
      assert.ok(count >= (shape.least ?? 95), `${count} of ${SEEDS} with rows ${ahead} days ahead`);
    }
  });
}

const cutAt = (last, share, rate) => ({
  days: last + 1,
  rate: (day) => rate(day) * (day === last ? share : 1),
});
const THIN = {
  "a row 3 days ahead": [{ ...CLEAN.even, ahead: [3] }],
  "a row 25 days ahead of a sparse log": [{ ...CLEAN.sparse, ahead: [25] }],
  "a row on each of 40 days ahead": [{ ...CLEAN.even, ahead: [...Array(40).keys()] }],
  "two weeks' worth of rows, all 25 days ahead": [{ ...CLEAN.even, ahead: Array(840).fill(25) }],
  "a row ahead, and many more at a placeholder date": [{
    ...CLEAN.even,
    ahead: [3, ...Array(840).fill(27_000)],
  }],
  "a cut at 02:00": [cutAt(120, 1 / 12, () => 60), 120],
  "a cut at noon": [cutAt(120, 1 / 2, () => 200), 120],
  "a cut at 02:00 on a Monday": [cutAt(119, 1 / 12, weekdays(0)), 117],
  "a cut at 02:00 on the fifth day": [cutAt(4, 1 / 12, () => 200), 4],
  "a cut and a row ahead": [{ ...cutAt(120, 1 / 12, () => 60), ahead: [25] }, 120],
  "an unfinished week": [cutAt(70, 0.6, every(7, 400)), 64],
  "an unfinished month": [cutAt(360, 0.4, every(30, 400)), 331],
  "a week that is still arriving": [{ days: 127, rate: (day) => day < 120 ? 100 : 30 }, 120],
};

for (const [name, [shape, wanted]] of Object.entries(THIN)) {
  Deno.test(`steady activity ends before ${name}`, () => {
    const count = right(shape, wanted);
    assert.ok(count >= 95, `${count} of ${SEEDS}`);
  });
}

Deno.test("a lasting fall in activity is no thin tail", () => {
  assert.ok(right({ days: 400, rate: (day) => day < 360 ? 60 : 25 }) >= 95);
});

/** Two years at `rate`, and then eight months at a `share` of 40 a day. */
const withTail = (share, rate = () => 40) => ({
  days: 970,
  rate: (day) => day < 730 ? rate(day) : 40 * share,
});
const winters = (share, days, late = 0) => ({
  days,
  rate: (day) => (day - (day < 365 ? late : 0)) % 365 < 180 ? 40 : 40 * share,
});
const LONG_SEEDS = 10;

/** How many days the end that is found lies before the log's, or before `wanted`, for each seed. */
function daysEarly(shape, wanted) {
  return Array.from({ length: LONG_SEEDS }, (_, seed) => {
    const { log, end } = simulate(seed, shape);
    return (wanted ?? end) - steadyEnd(log, 1);
  });
}

const LONG = {
  "a trickle of 1%": withTail(0.01),
  "a trickle of 4%": withTail(0.04),
  "a trickle and rows dated far ahead": { ...withTail(0.04), ahead: [900, 4000] },
  "a trickle that ignores weekends": withTail(0.04, weekdays(0)),
  "a trickle that follows growth": withTail(0.04, (day) => 1 + day / 15),
  "a trickle in bursts": { ...withTail(0.03), lines: 4 },
  "two years of trickle": { ...withTail(0.02), days: 1460 },
  "monthly renewals": { days: 970, rate: (day) => day < 730 ? 40 : every(30, 45)(day) },
};

for (const [name, shape] of Object.entries(LONG)) {
  Deno.test(`steady activity ends before ${name}`, () => {
    const early = daysEarly(shape, 730);
    assert.ok(early.every((days) => Math.abs(days) <= 2), `${early}`);
  });
}

const REAL = {
  "a fall to a third": withTail(1 / 3),
  "a fall to a sixth": withTail(1 / 6),
  "a fall to a third, with a row dated ahead": { ...withTail(1 / 3), ahead: [4000] },
  "a winter at a third": winters(1 / 3, 680),
  "a winter at 5%": winters(0.05, 720),
  "two months of a winter at 5%": winters(0.05, 605),
  "a winter that came later last year": winters(0.05, 720, 20),
};

for (const [name, shape] of Object.entries(REAL)) {
  Deno.test(`${name} is no thin tail`, () => {
    // By chance, the last few days may look like a short one.
    const early = daysEarly(shape);
    assert.ok(early.filter((days) => days > 7 || days < 0).length <= 1, `${early}`);
  });
}

const FADING = {
  "a slow decline to nothing": { days: 700, rate: (day) => 40 * Math.min(1, (701 - day) / 400) },
  "a cohort that halves each week": { days: 70, rate: (day) => 1500 * 0.5 ** (day / 7) },
  "a cohort that halves each month": { days: 240, rate: (day) => 300 * 0.5 ** (day / 30) },
  "a cohort with a loyal core": { days: 400, rate: (day) => 3 + 500 * 0.5 ** (day / 10) },
  "the closing of the last cases": {
    days: 190,
    rate: (day) => 60 * Math.min(1, Math.exp((150 - day) / 12)),
  },
};

for (const [name, shape] of Object.entries(FADING)) {
  Deno.test(`${name} loses no more than its last stragglers`, () => {
    const lost = Array.from({ length: LONG_SEEDS }, (_, seed) => {
      const { log } = simulate(seed, shape);
      const end = steadyEnd(log, 1);
      return log.times.filter((time) => time >= end).length / log.times.length;
    });
    assert.ok(lost.filter((share) => share > 0.01).length <= 1, `${lost}`);
  });
}

Deno.test("a small log that is cut at noon ends the day before", () => {
  const count = Array.from({ length: SEEDS }, (_, seed) => {
    const { times } = simulate(seed, { days: 60, rate: () => 20 }).log;
    const kept = times.filter((time) => time < 59.5);
    const offsets = Int32Array.from({ length: kept.length + 1 }, (_, row) => row);
    return steadyEnd({ times: kept, offsets }, 1);
  }).filter((end) => end === 59).length;
  assert.ok(count >= 95, `${count} of ${SEEDS}`);
});

Deno.test("a holiday on the last day costs that day alone", () => {
  assert.ok(right(cutAt(120, 0.1, () => 60), 120) >= 95);
});

Deno.test("a day is whole if its nightly job ran earlier than usual", () => {
  for (const early of [1 / 86_400, 1 / 12]) {
    const days = Array.from({ length: 60 }, (_, day) => day + 0.25 - (day === 59 ? early : 0));
    const times = Float64Array.from(Array(30).fill(days).flat());
    const offsets = Int32Array.from({ length: 31 }, (_, entity) => 60 * entity);
    assert.equal(steadyEnd({ times, offsets }, 1), 60);
  }
});
