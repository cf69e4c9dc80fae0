// The executor that runs jobs on this machine's threads, as many at once as its memory allows.
import { availableParallelism } from "node:os";
import * as v from "valibot";
import {
  checkSettings,
  InputError,
  memoryBudget,
  type OptionsOf,
  schemasOf,
  startTaskThread,
  type TaskThread,
} from "../base/mod.ts";
import {
  A_THREAD,
  admission,
  bytesTaken,
  isIdle,
  nextJob,
  type ThreadMemory,
} from "./admission.ts";
import type { Executor } from "./executor.ts";
import type { WorkerTasks } from "./worker.ts";

/** Workers that run jobs. Dispose of them to stop them, whatever they are doing. */
export type Workers = Executor & AsyncDisposable;

/** Of its part of the memory, a thread may fill this share with inputs for later jobs, up to `most`. */
const CACHE = { share: 0.25, most: 2 ** 30 };
/** The share of the budget that is left for garbage and for what estimates miss. */
const SLACK = 0.15;

interface Thread extends ThreadMemory {
  tasks: TaskThread<WorkerTasks>;
}

/** Starts workers, by default one a core. A run starts its own unless it is given some. */
export function startWorkers(
  count?: number,
  options: Pick<OptionsOf<"fit">, "memory"> = {},
): Workers {
  const given = checkSettings(v.object(schemasOf("jobs", "memory")), { ...options, jobs: count });
  const [{ jobs = availableParallelism() }, budget] = [given, memoryBudget(given.memory)];
  const start = (): Thread => (
    { tasks: startTaskThread(new URL("./worker.ts", import.meta.url)), held: 0 }
  );
  const affordable = Math.max(1, Math.floor(budget / A_THREAD / 3));
  const threads = new Set(Array.from({ length: Math.min(jobs, affordable) }, start));
  const waiting: ({ need: number; rows?: string } & PromiseWithResolvers<Thread>)[] = [];
  const stopping = new Set<Promise<void>>();
  const memories = new WeakMap<object, string>();
  let [room, stopped] = [0, false];

  /** Ending a thread is the only way to give back the kernels' memory. */
  function retire(thread: Thread): void {
    if (!threads.delete(thread)) return;
    const ended = Promise.resolve(thread.tasks[Symbol.asyncDispose]()).finally(() => {
      stopping.delete(ended);
      admit();
    });
    stopping.add(ended);
  }

  /** Starts the waiting jobs, while each fits. */
  function admit(): void {
    while (waiting.length > 0 && stopping.size === 0) {
      const all = [...threads];
      // With no job running, all else that the process holds can be measured.
      if (all.every(isIdle)) {
        room = (1 - SLACK) * budget - Math.max(0, Deno.memoryUsage().rss - bytesTaken(all));
      }
      const { job, preferring } = nextJob(waiting, all);
      const decision = admission(preferring, { need: job.need, room, jobs });
      if (decision.action === "wait") return;
      if (decision.action === "retire") return retire(decision.thread);
      const thread = decision.thread ?? start();
      threads.add(thread);
      thread.need = job.need;
      thread.rows = job.rows;
      waiting.splice(waiting.indexOf(job), 1);
      job.resolve(thread);
    }
  }

  return {
    async run(job, store) {
      if (stopped) throw refusal();
      const data = job.data && store.get(job.data) as object;
      const memory = data && memories.getOrInsertComputed(data, () => crypto.randomUUID());
      const turn = { need: job.need ?? 0, rows: job.rows, ...Promise.withResolvers<Thread>() };
      waiting.push(turn);
      admit();
      const thread = await turn.promise;
      const keep = Math.min(CACHE.most, Math.max(0, CACHE.share * room / jobs));
      try {
        const done = await thread.tasks.run("job", { job, memory, keep }, (id) => store.get(id));
        thread.held = done.held;
        return done.result;
      } catch (error) {
        // A job that takes its thread down harms no other.
        if (!(error instanceof InputError)) retire(thread);
        throw error;
      } finally {
        thread.need = undefined;
        admit();
      }
    },
    async [Symbol.asyncDispose]() {
      stopped = true;
      for (const { reject } of waiting.splice(0)) reject(refusal());
      threads.forEach(retire);
      await Promise.all(stopping);
    },
  };
}

function refusal(): InputError {
  return new InputError(
    "Cannot use these workers: they have been stopped. Await each run before `await using` ends",
  );
}
