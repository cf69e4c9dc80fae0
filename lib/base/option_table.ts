// Every option, once. Flags, help, checks, types, notes on unused options and docs/options.md are
// all made from this table.
import * as is from "./option_kinds.ts";

/** No example reads more steps. */
export const MOST_STEPS = 512;

/** What takes options. A command that reads data also has the flags of `readDataset`. */
export type Command =
  | "readDataset"
  | "capstone"
  | "bakeoff"
  | "shuffle"
  | "fit"
  | "score"
  | "export";

/** What a model must have for an option to matter to it. */
export type Trait = "series" | "visits" | "length" | "network" | "width" | "validation";

/** One option. */
export interface OptionEntry extends is.Kind {
  help: string;
  /** Its heading in help. */
  group: string;
  /** Any other command refuses it. */
  commands: readonly Command[];
  /** If no model has one of these, a note says that the option is unused. */
  needs?: readonly Trait[];
  /** The default, if it depends on neither the data nor the target. */
  fallback?: unknown;
  /** Whether a switch also has a `--no-` flag. */
  negatable?: boolean;
}

/** How far a run has come. */
export interface Progress {
  /** The share of the work that is done, from 0 to 1. */
  share: number;
  /** What has just finished. */
  step: string;
}

/** Makes the entries of one group. What an entry says of itself overrides the group. */
function group<const Shared extends Pick<OptionEntry, "group" | "commands" | "needs">>(
  shared: Shared,
) {
  return <T, const Own extends Partial<OptionEntry> = Record<never, never>>(
    kind: is.Kind<T>,
    help: string,
    own?: Own,
  ): is.Kind<T> & Omit<Shared, keyof Own> & Own & { help: string } =>
    ({ ...kind, ...shared, help, ...own }) as never;
}

const RUNS = ["capstone", "bakeoff", "shuffle"] as const;
const TRAINING = [...RUNS, "fit"] as const;
const SCORING = [...TRAINING, "score"] as const;

const reading = group({ group: "Reading a log", commands: ["readDataset"] });
const target = group({ group: "What to predict", commands: TRAINING });
const duration = group({ group: "Time to event", commands: TRAINING });
const series = group({ group: "Series", commands: TRAINING, needs: ["series"] });
const visits = group({ group: "Visits", commands: TRAINING, needs: ["visits"] });
const inputs = group({ group: "Training data and sizes", commands: TRAINING });
const control = group({ group: "Training a network", commands: TRAINING, needs: ["network"] });
const backtest = group({ group: "The backtest", commands: RUNS });
const single = group({ group: "Fitting and scoring", commands: ["fit"] });
const exporting = group({ group: "Exporting", commands: ["export"] });
const running = group({ group: "Running", commands: TRAINING });

const [COLUMN, TIME, LENGTH] = [is.text("column"), is.time("time"), is.time("length")];
const isFunction = (value: unknown): boolean => typeof value === "function";
const listener = <T>() => is.inScript<(told: T) => void>("a function", isFunction);

/** The options, by their names in the library. */
export const OPTIONS = {
  id: reading(COLUMN, "whose event it is (default: an obvious name)"),
  time: reading(COLUMN, "when it happened: a date, a timestamp, a number, or date,time"),
  event: reading(is.COLUMNS, "its type: one column, a,b,c to compose it, or empty for none"),
  fields: reading(
    is.listOf("columns"),
    "further categorical columns of each event, each kept apart",
  ),
  values: reading(
    is.VALUES,
    "numbers it carries: columns, name=a*b, or all; no other column is used",
  ),
  tiebreak: reading(COLUMN, "orders events that share a time"),
  visit: reading(COLUMN, "names its visit (default: by --visit-gap)", { needs: ["visits"] }),
  success: reading(COLUMN, "1 or true for a success, 0 or false for a failure", {
    needs: ["visits"],
  }),
  attributes: reading(is.checkedLater("file"), "facts about each entity, joined onto the row"),
  validFrom: reading(COLUMN, "from when each row of --attributes holds", {
    commands: ["readDataset", "export"],
  }),
  categories: reading(is.listOf("columns"), "of --attributes: categories, whatever they look like"),
  labels: reading(is.checkedLater("file"), "the id, optionally the time, then what to predict"),
  group: reading(COLUMN, "of --labels: entities that share it share a fold"),
  kinds: reading(is.PAIRS, "of --labels: amount, binary, class, continuous, count or ordinal"),
  timeFormat: reading(
    is.text("format"),
    "day-first, month-first, epoch-seconds, epoch-milliseconds, epoch-microseconds, spreadsheet, " +
      "or a pattern such as %d/%m/%y %H:%M",
  ),
  decimal: reading(is.text("mark"), "point or comma, where the decimal mark is ambiguous"),
  sheet: reading(is.text("name"), "the sheet of a workbook (default: the first)"),
  encoding: reading(is.text("label"), "the text encoding, such as windows-1252 (default: utf-8)"),
  hints: reading(is.checkedLater(), "how an earlier export was written, from a fit's reading"),

  target: target(
    is.text("target"),
    "event:NAME, next:NAME, inactive, count:NAME, visits, sum:COLUMN, value:COLUMN, time-to:NAME, " +
      "time-to:next, time-to:next:NAME or time-to:end (default: churn for a company, else inactive)",
  ),
  horizon: target(LENGTH, "the outcome window: 12h, 30d, 4w, 3mo or a number (default: 30d)"),
  levels: target(is.integer(2, 100), "ordered levels of count:, visits (default: 4) or value:"),
  at: target(is.text("event"), "an example at every occurrence of this event; * is any text"),
  activeWithin: target(LENGTH, "score only entities seen that recently, such as 90d, or all"),
  until: target(is.listOf("events"), "an entity is an example only until its first such event"),
  head: target(is.CODE, "with labels: a custom head, for each response that is a number"),
  logEnd: target(TIME, "when the export was cut (default: where steady activity ends)", {
    commands: SCORING,
  }),

  step: duration(LENGTH, "the unit of a duration (default: 1d, or 1 on numeric time)"),
  family: duration(
    is.oneOf("weibull", "log-normal", "log-logistic"),
    "weibull, log-normal or log-logistic (default: weibull)",
  ),
  continuous: duration(is.SWITCH, "learn exact durations, and not whole steps"),
  artifactLearner: duration(is.SWITCH, "give more weight to durations whose end tends to be seen", {
    negatable: true,
  }),

  grains: series(
    is.several(LENGTH),
    "native (the default), half-day, day, week, month, season, year, a width, or week+month",
  ),
  statistics: series(
    is.several(is.text("name")),
    "of each bin: mean, min, max, sum, sd, count, last (default: mean)",
  ),
  lookBack: series(LENGTH, "read only this much before each example's time, such as 90d"),
  attributeChannels: series(is.SWITCH, "append --attributes as channels"),

  visitGap: visits(LENGTH, "a longer silence ends a visit (default: 30m; any on numeric time)"),
  visitCounters: visits(is.SWITCH, "give each visit the entity's running totals too"),

  effort: inputs(
    is.oneOf("course", "quick", "standard", "thorough"),
    "course, quick, standard or thorough (default: standard; course for the simulated company)",
  ),
  snapshots: inputs(
    is.integer(1, 60),
    "earlier cut-offs to train on, a horizon apart (default: all usable; course: 1)",
  ),
  safeAttributes: inputs(is.listOrAll("names"), "undated attributes known beforehand, or all"),
  safeEvents: inputs(is.listOf("names"), "event types that look like the label, but precede it"),
  dropEvents: inputs(is.listOf("names"), "event types to leave out of every input; * is any text"),
  entities: inputs(
    is.integer(100, 1_000_000_000),
    "use a random sample of about so many (default: all, unless the log is huge for the --effort)",
  ),
  trainRows: inputs(
    is.integer(20, 10_000_000),
    "the most training examples (default: by --effort; course: 8000)",
  ),
  length: inputs(
    is.integer(1, MOST_STEPS),
    "the latest steps to read (default: from the data; course: 16)",
    {
      needs: ["length"],
    },
  ),
  width: inputs(is.integer(2, 512), "the width of a network (default: from the data; course: 16)", {
    needs: ["width"],
  }),

  epochs: control(
    is.integer(1, 100_000),
    "passes over the data (default: stopped early; course: 20)",
  ),
  batchSize: control(
    is.integer(2, 1e6),
    "examples a step (default: from the data; course: 512)",
  ),
  rate: control(is.real(1e-9, 10), "learning rate (default: from the data; course: 0.003)"),
  weightDecay: control(is.real(0, 100), "AdamW's (default: from the data; course: 0)"),
  schedule: control(
    is.oneOf("constant", "cosine"),
    "constant or cosine (default: by --effort and target)",
  ),
  validation: control(is.real(0, 0.9), "hold out this share of entities, and keep the best epoch"),
  patience: control(is.integer(1, 10_000), "stop after so many epochs with no gain (default: 10)", {
    needs: ["network", "validation"],
  }),
  averaging: control(is.SWITCH, "average the weights over the last quarter of the epochs"),

  models: backtest(
    is.several(is.checkedLater()),
    "which models compete (default: trees, a linear model and networks on each view of the log; " +
      "course: gbt, gbt-wide, static, bag, cnn, gru, transformer)",
  ),
  dates: backtest(is.several(TIME), "the cut-offs (default: the latest two that the data covers)"),
  folds: backtest(is.integer(2, 100), "hold out entities, not a later period (default: 5)"),
  seeds: backtest(is.integer(1, 100), "how many times each model is trained", { fallback: 3 }),
  metric: backtest(is.text("name"), "auc or pr-auc; for levels kappa or r2 (default: the first)"),
  margin: backtest(is.real(0, 1e6), "smaller gaps are ties (default: 0.01 AUC, 0.005 PR-AUC)"),
  baseline: backtest(
    is.checkedLater("file"),
    "the scores in use today: the id, the time and score",
  ),
  top: backtest(is.integer(1, 10_000_000), "the length of the list that is judged (default: 80)"),
  worth: backtest(COLUMN, "rank and price the list by the score times this value's recent sum", {
    commands: ["capstone", "shuffle"],
  }),
  onPredictions: backtest(listener<never>(), "given the test predictions, as tables"),
  brief: backtest(
    is.text("name"),
    "retention, discount, expansion, support, onboarding or top (default: retention, or top)",
    { commands: ["capstone", "shuffle"] },
  ),

  model: single(is.checkedLater("name"), "the model to train (default: auto)"),
  seed: single(is.integer(0, 2 ** 31), "the seed of training (default: 0)"),
  asOf: single(TIME, "only what came before is known (default: the log's end)", {
    commands: ["fit", "score", "export"],
  }),
  reasons: single(is.integer(1, 20), "add so many columns with the strongest reasons, in words", {
    commands: ["score"],
  }),
  probabilities: single(is.SWITCH, "add a column for each class, with its probability", {
    commands: ["score"],
  }),
  acceptDrift: single(
    is.listOrAll("names"),
    "score despite changes to these columns, to history or to attributes, or all",
    { commands: ["score"] },
  ),

  sql: exporting(is.oneOf("duckdb", "postgres", "spark"), "the engine: duckdb, postgres or spark"),
  table: exporting(is.text("name"), "the table or view with the log's columns, or schema.table"),
  attributesTable: exporting(
    is.text("name"),
    "the same for the attributes, if the model reads any",
  ),

  jobs: running(is.integer(1, 256), "workers or threads; changes no result (default: one a core)", {
    commands: SCORING,
  }),
  memory: running(is.SIZE, "the most to use; changes no result (default: 60% of the machine's)", {
    commands: ["readDataset", ...SCORING],
  }),
  backend: running(is.oneOf("cpu", "webgpu"), "where networks run: cpu or webgpu", {
    commands: SCORING,
    fallback: "cpu",
  }),
  queue: running(is.text("address"), "send jobs to the workers of this server: redis://HOST:PORT"),
  store: running(is.text("folder"), "with --queue, the folder that the run and its workers share"),
  workers: running(
    is.inScript("workers", (pool) => isFunction(Object(pool).run)),
    "from startWorkers, to save starting them for each of many runs",
  ),
  resume: running(
    is.inScript<string>("a folder's path", (path) => typeof path === "string" && path !== ""),
    "a folder to keep finished jobs in, so that the same run after a kill does only the rest",
    { commands: RUNS },
  ),
  onNote: running(listener<string>(), "told each default that was chosen, and each warning", {
    commands: [...SCORING, "export"],
    fallback() {},
  }),
  onProgress: running(listener<Progress>(), "told how far the work has come", { fallback() {} }),
};
