// @ts-nocheck: tests are not held to types
import assert from "node:assert/strict";
import { A_THREAD, admission, nextJob } from "../../lib/jobs/admission.ts";

// Sizes are in units of one empty thread.
const idle = (held) => ({ held: held * A_THREAD });
const busy = (need) => ({ held: 0, need: need * A_THREAD });
const CASES = {
  "starts on an idle thread": [[busy(2), idle(0)], 2, "start", 1],
  "starts on a new thread if none is idle": [[busy(2)], 2, "start"],
  "reuses what its thread kept": [[idle(6)], 6, "start", 0],
  "waits while all the jobs allowed are running": [[busy(0), busy(0), busy(0)], 0, "wait"],
  "waits for memory that a running job holds": [[busy(6), idle(2)], 4, "wait"],
  "ends the fullest idle thread to make room": [[busy(1), idle(0), idle(4)], 4, "retire", 2],
  "that can never fit first ends the idle threads": [[idle(0), idle(3)], 20, "retire", 1],
  "that can never fit runs alone": [[idle(0)], 20, "start", 0],
};

for (const [name, [threads, need, action, place]] of Object.entries(CASES)) {
  Deno.test(`a job ${name}`, () => {
    const found = admission(threads, { need: need * A_THREAD, room: 10 * A_THREAD, jobs: 3 });
    assert.equal(found.action, action);
    assert.equal(found.thread, threads[place]);
  });
}

Deno.test("a job whose rows an idle thread has goes first, and to that thread", () => {
  const waiting = [{}, { rows: "a" }, { rows: "b" }];
  const threads = [idle(0), { ...busy(1), rows: "a" }, { ...idle(1), rows: "b" }];
  const { job, preferring } = nextJob(waiting, threads);
  assert.equal(job, waiting[2]);
  assert.deepEqual(preferring, [threads[2], threads[0], threads[1]]);
  assert.equal(nextJob(waiting, threads.slice(0, 2)).job, waiting[0]);
});
