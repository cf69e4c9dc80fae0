import type { EventLog, TextColumn } from "./event_log.ts";

/** What a subscription company knows beside its events. Entities are in the order of the log's. */
export interface Subscriptions {
  /** Each customer's plan, with the names in ascending order. */
  plan: TextColumn;
  /** Monthly recurring revenue. */
  mrr: Float64Array;
  /** When each customer signed up. */
  signup: Float64Array;
  /** When each customer left; Infinity while active. */
  churn: Float64Array;
  /** Feature usage, as a log of the same entities: the feature is the type, the count the value. */
  usage: EventLog;
}

/** Everything that was read or simulated: what targets and representations work from. */
export interface Dataset {
  /** What to call the data in a report: a file's or folder's base name, never its path. */
  name: string;
  /** Whether the data came from one of the simulators. */
  simulated: boolean;
  /** The events. */
  log: EventLog;
  /** Present for the three-file company. */
  subscriptions?: Subscriptions;
  /** Sentences for the user on what the reader chose, merged or left out. */
  notes: string[];
}
