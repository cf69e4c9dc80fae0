import { chosenBackend } from "../engine/mod.ts";
import type { Runner } from "../models/mod.ts";
import { newCache } from "./cache.ts";
import { type InputOf, type Job, type JobKind, type ResultOf, runJob } from "./job.ts";
import { type Input, needOf } from "./needs.ts";
import { contentId, type Id, type Store, withoutIds } from "./store.ts";

/**
 * Runs jobs somewhere, and starts them about in the order in which they are given.
 * @internal
 */
export interface Executor {
  /** Runs a job whose data is in `store`. */
  run(job: Job, store: Store): Promise<unknown>;
}

/** Runs jobs on this thread, one at a time. */
export function thisThread(): Executor {
  const cache = newCache();
  let last: Promise<unknown> = Promise.resolve();
  return {
    run(job, store) {
      // A copy, as a worker gets: features remembered for the caller's object would outlive the cache.
      const copies = { get: async (id: Id) => ({ ...await store.get(id) as object }) };
      const start = (): Promise<unknown> =>
        runJob(job, { cache, store: copies }).finally(() => cache.trim());
      return last = last.then(start, start);
    },
  };
}

/** Turns an input into a job, on the current back end, and runs it. */
export type Submit = <Kind extends JobKind>(
  kind: Kind,
  input: InputOf<Kind>,
) => Promise<ResultOf<Kind>>;

/** Submits the jobs of one run. It hashes each object once, so the data must not change meanwhile. */
export function submitter(executor: Executor): Submit {
  const known = new WeakMap<object, { id: Id; content: unknown }>();
  return (kind, input) => {
    // A store for each job, so that examples are freed with the last job that names them.
    const store = new Map<Id, unknown>();
    const put = (value: object): Id => {
      if (!known.has(value)) {
        const content = withoutIds(value);
        known.set(value, { id: contentId(content), content });
      }
      const { id, content } = known.get(value)!;
      store.set(id, content);
      return id;
    };
    const { data, split = {} } = input as Input;
    const sets = Object.entries(split).flatMap(([name, set]) => set ? [[name, put(set)]] : []);
    const ids = { data: data && put(data), split: Object.fromEntries(sets) };
    const how = {
      kind,
      backend: chosenBackend(),
      need: needOf(input as Input),
      rows: rowsOf(input as Input, ids.split),
    };
    return executor.run({ ...input, ...ids, ...how }, store) as never;
  };
}

/** Names the rows that a job builds for trees or a linear model. A network's own take little time. */
function rowsOf(
  { members, learner = members?.[0].learner }: Input,
  split: Job["split"],
): string | undefined {
  if (learner?.kind !== "trees" && learner?.kind !== "ridge") return undefined;
  return JSON.stringify([split.train, learner.row]);
}

/** Runs the fits of one blend or stack on an executor. */
export function runnerOn(executor: Executor): Runner {
  const submit = submitter(executor);
  return ({ training: { data, examples: train, ...training }, heldOut, scored, ...rest }) =>
    submit("members", { ...rest, data, split: { train, heldOut, scored }, training });
}
