// What runs on each worker of the pool.
import { serve } from "../base/mod.ts";
import type { Split } from "../splits/mod.ts";
import { type Job, type Outcome, runJob } from "./job.ts";

// Each job arrives with its own copy of its split. Keeping the first lets later jobs find the
// rows and sequences that were already built for it. A pool serves one run, so dates are enough.
const splits = new Map<string, Split>();

const tasks = {
  job(job: Job): Promise<Outcome> {
    if (!splits.has(job.split.date)) splits.set(job.split.date, job.split);
    return runJob({ ...job, split: splits.get(job.split.date)! });
  },
};

/** What the pool can ask of a worker. */
export type WorkerTasks = typeof tasks;

export default serve(tasks);
