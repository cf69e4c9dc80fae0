import type { Attributes } from "./attributes.ts";
import { type EventLog, type Field, historyEnd, type TextColumn } from "./event_log.ts";
import type { Labels } from "./labels.ts";
import type { Lifetimes } from "./lifetimes.ts";
import type { RowFeature } from "./row_feature.ts";

/** What a subscription company knows beside its events. Rows are as in {@linkcode Lifetimes}. */
export interface Subscriptions {
  /** Each customer's plan, with the names in ascending order. */
  plan: TextColumn;
  /** Monthly recurring revenue. */
  mrr: Float64Array;
  /** When each customer signed up. */
  signup: Float64Array;
  /** When each customer left; Infinity while active. */
  churn: Float64Array;
  /** The row of the same customer's next subscription, or -1. Absent if nobody has two. */
  next?: Int32Array;
  /** Feature usage, as a log of the same entities: the feature is the type, the count the value. */
  usage: EventLog;
}

/** Facts about each row of the data's lifetimes, and the row that is made with them. */
export interface Profile {
  /** Columns of numbers, by name. */
  numbers: Record<string, Float64Array>;
  /** A column of categories. Each one seen in training gets a flag in the row. */
  category: Field;
  /** The row's columns before those flags. They replace a single log's. */
  row: RowFeature[];
}

/** How an earlier file was written. It settles only what a later file by itself leaves open. */
export interface FormatHints {
  /** `day-first`, `month-first`, or the time format that the user gave. */
  timeFormat?: string;
  /** The decimal mark: `point` or `comma`. */
  decimal?: string;
  /** The encoding that the user gave. */
  encoding?: string;
  /** The same of the attributes, with the column that dated their rows, and the other columns. */
  attributes?: FormatHints & { validFrom?: string; columns?: string[] };
}

/** How data was read, as the options that read a later export alike. A folder has only hints. */
export interface Reading {
  /** The column of ids. */
  id?: string;
  /** The column of times, or a date and a time of day as `date,time`. */
  time?: string;
  /** The column of event types, or several that compose them; empty if the events have none. */
  event?: string | string[];
  /** The further categorical columns. */
  fields?: string[];
  /** The column that names visits. */
  visit?: string;
  /** The column of successes and failures. */
  success?: string;
  /** The columns of numbers. */
  values?: string[];
  /** The column that orders events that share a time. */
  tiebreak?: string;
  /** The attributes that are categories, whatever they look like. */
  categories?: string[];
  /** What the user said of the format, or the whole of a column showed. */
  hints: FormatHints;
}

/** Everything that was read or simulated: what targets and representations work from. */
export interface Dataset {
  /** What to call the data in a report: a file's or folder's base name, never its path. */
  name: string;
  /** Whether the data came from one of the simulators. */
  simulated: boolean;
  /** The events. A log past `memory` lies on disk, and is loaded whole only if this is read. */
  log: EventLog;
  /** If this is a random sample of a larger log's entities: that log's size, and the share drawn. */
  sampledFrom?: { entities: number; events: number; share: number };
  /** If event types were dropped from `log`: the events with them, for targets alone. */
  fullLog?: EventLog;
  /** Further logs of the same entities, by name. They enter rows and count as activity. */
  sideLogs?: Record<string, EventLog>;
  /** When each entity began and ended, where that is recorded. The end is Infinity while active. */
  lifetimes?: Lifetimes;
  /** Present if the data brings a custom row. */
  profile?: Profile;
  /** The target and cut-offs of a run that names none, and what an entity is called. */
  defaults?: { target: string; dates: number[]; noun: string };
  /** The three-file company as it was read. Targets and models read the four fields above. */
  subscriptions?: Subscriptions;
  /** How it was read. Absent if it came straight from a simulator. */
  reading?: Reading;
  /** Facts about the entities, which are joined onto the row. */
  attributes?: Attributes;
  /** What to predict, where a file says so. */
  labels?: Labels;
  /** Sentences for the user on what the reader chose, merged or left out. */
  notes: string[];
}

/** Whether anything was known of an entity before `time`: an event, or that it had begun. */
export function seenBefore({ log, lifetimes }: Dataset, entity: number, time: number): boolean {
  return historyEnd(log, entity, time) > log.offsets[entity] ||
    (lifetimes !== undefined && lifetimes.start[entity] < time);
}
