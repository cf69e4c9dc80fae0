// Features are remembered for each Examples object. Giving later jobs the same object for the same
// content lets them find the rows and sequences that are already built.
import { rememberedFor } from "../features/mod.ts";
import type { Examples } from "../targets/mod.ts";
import type { Id, Store } from "./store.ts";

/** The most that a worker keeps of example sets and their features from earlier jobs. */
const LIMITS = { bytes: 2 ** 30, sets: 64 };

/** One thread's latest dataset and its most recently used example sets. */
export interface Cache {
  /** The dataset and example sets of these ids. It serves one job at a time. */
  load(
    ids: { data: Id; split: Record<string, Id> },
    store: Store,
  ): Promise<{ data: unknown; split: Record<string, Examples> }>;
  /**
   * After a job, measures the sets and lets go of those that were used longest ago, down to so many
   * bytes. Gives the bytes that are left.
   */
  trim(bytes?: number): number;
  /** Makes the next job fetch its dataset again. */
  dropDataset(): void;
}

/** An empty cache. */
export function newCache(limits = LIMITS): Cache {
  let dataset: { id: Id; data: unknown } | undefined;
  // In order of use, the latest last, with their bytes after the last job that used them.
  const sets = new Map<Id, { set: Examples; bytes: number }>();
  let featuresOf: Id | undefined;
  let latest: Id[] = [];

  function evict(most: number): number {
    let total = [...sets.values()].reduce((sum, { bytes }) => sum + bytes, 0);
    for (const [id, { bytes }] of sets) {
      // The next job often has the latest one's sets, so they get twice the room.
      const room = latest.includes(id) ? 2 * most : most;
      if (total <= room && sets.size <= limits.sets) continue;
      sets.delete(id);
      total -= bytes;
    }
    return total;
  }

  return {
    async load(ids, store) {
      if (dataset?.id !== ids.data) dataset = { id: ids.data, data: await store.get(ids.data) };
      if (featuresOf !== ids.data) sets.clear();
      featuresOf = ids.data;
      latest = Object.values(ids.split);
      const split: Record<string, Examples> = {};
      for (const [name, id] of Object.entries(ids.split)) {
        const entry = sets.get(id) ?? { set: await store.get(id) as Examples, bytes: 0 };
        sets.delete(id);
        sets.set(id, entry);
        split[name] = entry.set;
      }
      evict(limits.bytes);
      return { data: dataset.data, split };
    },
    trim(most = limits.bytes) {
      for (const entry of sets.values()) {
        entry.bytes = bytesOf([entry.set, rememberedFor(entry.set)]);
      }
      return evict(most);
    },
    dropDataset: () => dataset = undefined,
  };
}

/** The bytes of the typed arrays in a value, each counted once. */
function bytesOf(value: unknown, seen = new Set<unknown>()): number {
  if (typeof value !== "object" || value === null || seen.has(value)) return 0;
  seen.add(value);
  if (ArrayBuffer.isView(value)) return value.byteLength;
  const parts = value instanceof Map ? [...value.values()] : Object.values(value);
  return parts.reduce((sum, part) => sum + bytesOf(part, seen), 0);
}
