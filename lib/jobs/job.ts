// A job is plain data that names its dataset and examples by id. Its result follows from it alone.
import { type Backend, withBackend } from "../engine/mod.ts";
import {
  allowCode,
  type Fit,
  fitMembers,
  type MemberJob,
  predict,
  type Query,
} from "../models/mod.ts";
import type { Cache } from "./cache.ts";
import { resample } from "./resample.ts";
import type { Id, Store } from "./store.ts";
import { runTrial, type TrialInput } from "./trial.ts";

type MembersInput =
  & Pick<TrialInput, "data" | "training">
  & Omit<MemberJob, "training" | "heldOut" | "scored">
  & { split: Pick<TrialInput["split"], "train"> & Pick<MemberJob, "heldOut" | "scored"> };

/** The kinds of job. An input's `data` is a dataset, and its `split` holds sets of examples. */
const JOB_KINDS = {
  trial: runTrial,
  members: ({ data, split: { train, ...sets }, training, ...rest }: MembersInput) =>
    fitMembers({ ...rest, ...sets, training: { ...training, data, examples: train } }),
  predict: (
    { fit, data, split }: { fit: Fit; data: Query["data"]; split: Pick<Query, "examples"> },
  ) => predict(fit, { data, ...split }),
  resample,
};

/** The name of a kind of job. */
export type JobKind = keyof typeof JOB_KINDS;
/** What a kind of job works on. */
export type InputOf<Kind extends JobKind> = Parameters<typeof JOB_KINDS[Kind]>[0];
/** What a kind of job returns. */
export type ResultOf<Kind extends JobKind> = Awaited<ReturnType<typeof JOB_KINDS[Kind]>>;

/** An input with ids in place of its data. Its other fields, such as `learner`, stay as they are. */
export interface Job {
  kind: JobKind;
  backend: Backend;
  /** Which custom code it may import, as the worker of a queue decides. Any, by default. */
  code?: boolean | string;
  /** About how many bytes it takes. */
  need?: number;
  /** The same for jobs that build the same rows, which one thread then need build only once. */
  rows?: string;
  data?: Id;
  split: Record<string, Id>;
}

/** Runs a job on this thread. What `cache` lacks comes from `store`. */
export async function runJob(
  { kind, backend, code = true, ...job }: Job,
  { cache, store }: { cache: Cache; store: Store },
): Promise<unknown> {
  allowCode(code);
  const loaded = job.data && await cache.load({ data: job.data, split: job.split }, store);
  return withBackend(backend, async () => await JOB_KINDS[kind]({ ...job, ...loaded } as never));
}
