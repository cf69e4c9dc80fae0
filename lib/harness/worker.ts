// What runs on each worker of the pool.
import { serve } from "../base/mod.ts";
import { fitMembers } from "../models/mod.ts";
import type { Split } from "../splits/mod.ts";
import { resample } from "./bootstrap.ts";
import { type Job, type Outcome, runJob } from "./job.ts";

// Each job arrives with its own copy of its split. Keeping the first of a run lets later jobs find
// the rows and sequences that were already built for it.
let known = { run: NaN, splits: new Map<string, Split>() };

/**
 * What the pool can ask of a worker.
 * @internal
 */
export type WorkerTasks = {
  job(job: Job & { run: number }): Promise<Outcome>;
  members: typeof fitMembers;
  resample: typeof resample;
};

const tasks: WorkerTasks = {
  job({ run, ...job }) {
    if (run !== known.run) known = { run, splits: new Map() };
    const { date } = job.split;
    if (!known.splits.has(date)) known.splits.set(date, job.split);
    return runJob({ ...job, split: known.splits.get(date)! });
  },
  members: fitMembers,
  resample,
};

export default serve(tasks) as ReturnType<typeof serve>;
