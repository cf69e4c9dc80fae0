// Which job is next, and whether it fits in memory beside those that are running.

/** The bytes that a thread takes before it has run anything. */
export const A_THREAD = 100e6;

/** The bytes that a thread kept from earlier jobs, and those that its running job needs, if any. */
export interface ThreadMemory {
  held: number;
  need?: number;
  /** The rows that its latest job built. */
  rows?: string;
}

/** The first job whose rows an idle thread has, or else the first of all; and the threads, that one first. */
export function nextJob<Job extends { rows?: string }, Thread extends ThreadMemory>(
  waiting: Job[],
  threads: Thread[],
): { job: Job; preferring: Thread[] } {
  for (const job of waiting) {
    const holder = threads.find((thread) => job.rows && thread.rows === job.rows && isIdle(thread));
    if (holder) {
      return {
        job,
        preferring: [holder, ...threads.filter((other) => other !== holder)],
      };
    }
  }
  return { job: waiting[0], preferring: threads };
}

/** Start the job, on an idle thread or else a new one; wait for a job to end; or end a thread. */
export type Admission<Thread> =
  | { action: "start"; thread?: Thread }
  | { action: "wait" }
  | { action: "retire"; thread: Thread };

/**
 * What to do about a job that needs so many bytes, with `room` bytes for at most `jobs` threads. Of
 * the idle ones, the first gets it.
 */
export function admission<Thread extends ThreadMemory>(
  threads: Thread[],
  { need, room, jobs }: Record<"need" | "room" | "jobs", number>,
): Admission<Thread> {
  const idle = threads.filter(isIdle);
  const running = threads.length - idle.length;
  if (running === jobs) return { action: "wait" };

  const thread = idle.at(0);
  const others = threads.filter((other) => other !== thread);
  const lacking = bytesTaken([...others, { held: thread?.held ?? 0, need }]) - room;
  if (lacking <= 0) return { action: "start", thread };

  // Ending every idle thread would free this much, since the job then needs a new one.
  const spare = bytesTaken(idle) - A_THREAD;
  if (lacking > spare && running > 0) return { action: "wait" };
  // Ending threads is worth it only if that frees more than a thread costs.
  if (spare > A_THREAD) {
    return { action: "retire", thread: idle.reduce((a, b) => b.held > a.held ? b : a) };
  }
  // It nearly fits, or it never would and runs alone.
  return { action: "start", thread };
}

/** Whether a thread has no job. */
export function isIdle({ need }: ThreadMemory): boolean {
  return need === undefined;
}

/** A job reuses most of what its thread kept: the kernels' memory, and often the inputs. */
export function bytesTaken(threads: ThreadMemory[]): number {
  return threads.reduce(
    (sum, { held, need = 0 }) => sum + A_THREAD + Math.max(held, need) + Math.min(held, need) / 3,
    0,
  );
}
