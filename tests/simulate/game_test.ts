// @ts-nocheck: tests are not held to types
import assert from "node:assert/strict";
import { InputError, mean, readDataset, simulateGame } from "rowbeat";

const rows = simulateGame({ children: 400 });
const children = [...Map.groupBy(rows, ({ child }) => child).values()];
const grades = (events) => events.flatMap(({ grade }) => grade ?? []);

Deno.test("a grade follows from its session's attempts, and only a last assessment is open", () => {
  let open = 0;
  for (const events of children) {
    const tests = [...Map.groupBy(events, ({ session }) => session).values()]
      .filter(([{ code }]) => code === "assess");
    assert.ok(tests.length >= 3 && tests.length <= 8);
    for (const test of tests) {
      if (test.length === 1) {
        assert.equal(test[0], events.at(-1));
        open++;
        continue;
      }
      const solvedOn = test.findIndex(({ correct }) => correct);
      assert.deepEqual(grades(test), [{ 1: 3, 2: 2, 3: 1, 4: 1 }[solvedOn] ?? 0]);
    }
    assert.ok(events.every(({ time }, i) => i === 0 || time > events[i - 1].time));
  }
  assert.ok(Math.abs(open / children.length - 0.2) < 0.06, `${open} are open`);
  assert.deepEqual(new Set(grades(rows)), new Set([0, 1, 2, 3]));
});

Deno.test("a child's skill carries from one assessment to the next", () => {
  const after = (first) => mean(children.map(grades).filter(([a]) => a === first).map((g) => g[1]));
  assert.ok(after(3) > after(0) + 1);
});

Deno.test("the game follows from its seed, and is read as a log", async () => {
  const few = simulateGame({ children: 5 });
  assert.deepEqual(few, children.slice(0, 5).flat());
  assert.notDeepEqual(few, simulateGame({ children: 5, seed: 1 }));
  const { log } = await readDataset(few, { id: "child", event: "title", values: ["grade"] });
  assert.equal(log.ids.length, 5);
  assert.throws(() => simulateGame({ children: 0 }), InputError);
});
