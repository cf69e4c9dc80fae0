import type { ColumnTable } from "arquero";
import {
  checkOptions,
  columnOf,
  InputError,
  type Matrix,
  type OptionsOf,
  stacked,
  varies,
  whole,
} from "../base/mod.ts";
import { processorNotes, withBackend } from "../engine/mod.ts";
import { blocksOf, type Dataset, formatInstant, takeEntities } from "../events/mod.ts";
import { type Predictor, predictorFor } from "../jobs/mod.ts";
import { logEndOf, withoutEvents } from "../splits/mod.ts";
import { takeMatrixRows } from "../targets/mod.ts";
import { asTrained, newValues } from "./as_trained.ts";
import { checkInputs, checkScores } from "./drift/check_drift.ts";
import { sampleInWords, sampleOf, shareToSample } from "./entity_sample.ts";
import { expectDataset } from "./options.ts";
import { explainFailure, type Inputs, scoreTable } from "./score_block.ts";
import { examplesAsOf, nobodyToScore, scoringAt } from "./scored_examples.ts";
import { expectModel, type TrainedModel } from "./trained_model.ts";

/**
 * An Arquero table.
 * @internal
 */
export type Table = ColumnTable;

/**
 * The settings of {@linkcode score}. By default `asOf` is where steady activity ends, or each
 * entity's own end for labels without times and, on numeric time, for any labels and `time-to:end`.
 */
export type ScoreOptions = OptionsOf<"score">;

/** The most that is scored at once. It never depends on the memory, so neither do the bytes. */
const BLOCK = { entities: 50_000, events: 1_000_000 };
/** A fit's own sample is drawn again for the checks if it is within this factor of the usual one. */
const NEAR = 3;

/**
 * Predictions for everyone whom the model's target scores, or for the rows of the data's labels, as
 * an Arquero table in order of `id`.
 */
export async function score(
  model: TrainedModel,
  data: Dataset,
  options: ScoreOptions = {},
): Promise<Table> {
  const [first, ...rest] = await Array.fromAsync(scoreParts(model, data, options));
  return rest.length > 0 ? first.concat(rest) : first;
}

/**
 * The table of {@linkcode score} in parts, so that a huge one can be written as it is made.
 *
 * @example
 * ```ts
 * import { fit, scoreParts, simulateCompany } from "rowbeat";
 *
 * const company = simulateCompany({ customers: 3000 });
 * const model = await fit(company, { model: "gbt" });
 * for await (const part of scoreParts(model, company)) console.log(part.numRows());
 * ```
 */
export async function* scoreParts(
  model: TrainedModel,
  given: Dataset,
  options: ScoreOptions = {},
): AsyncIterable<Table> {
  const settings = checkOptions("score", options);
  const { backend, onNote, reasons } = settings;
  expectModel(model);
  expectDataset(given);
  if (settings.probabilities) expectClasses(model);
  const prepared = (data: Dataset) =>
    withoutEvents(asTrained(data, model), model.target.dropEvents);

  // The time and the checks come from a sample of a huge log, and from all of any other.
  const sample = sampleOf(given, shareToCheck(model, given));
  const data = prepared(sample);
  const scoring = scoringAt(model, { ...settings, data });
  const { examples, instant, when, outcome } = scoring;
  if (!sample.sampledFrom && examples.entities.length === 0) throw nobodyToScore(scoring);
  const checked = { data, examples, time: instant, logEnd: settings.logEnd };
  const drift = checkInputs(model, { ...checked, accepted: settings.acceptDrift });
  if (sample.sampledFrom) onNote(`The checks of this data read ${sampleInWords(sample)}.`);
  for (const note of [...processorNotes(), ...scoring.notes ?? [], ...dataNotes(model, checked)]) {
    onNote(note);
  }
  if (reasons && !model.usual) {
    onNote("This fit does not record what was usual. Fit again to compare with it.");
  }

  // Without a sample the log is in memory by now.
  const source = sample.sampledFrom ? given : sample;
  const blocks = blocksOf(source, BLOCK);
  function* inputs(): Iterable<Inputs> {
    if (blocks.length === 1 && !sample.sampledFrom) return yield { data, examples };
    for (const entities of blocks) {
      const data = prepared(takeEntities(source, entities));
      const examples = examplesAsOf(model, { data, instant });
      if (examples.entities.length > 0) yield { data, examples };
    }
  }

  await using predictor = predictorFor(model.fit, { ...settings, blocks: blocks.length });
  const [firsts, looks] = [[] as Matrix[], [] as Matrix[]];
  let entities = 0;
  for await (const block of predicted(model, { inputs: inputs(), predictor })) {
    const { predictions } = block;
    firsts.push({ rows: predictions.rows, columns: 1, data: columnOf(predictions, 0) });
    // One row tells whether this block differs from the others, unless it varies within itself.
    if (!looks.some(varies)) {
      looks.push(varies(predictions) ? predictions : takeMatrixRows(predictions, Int32Array.of(0)));
    }
    entities += new Set(block.examples.entities).size;
    const asked = { ...settings, ...block, timed: scoring.timed };
    yield await withBackend(backend, () => scoreTable(model, asked));
  }
  if (entities === 0) throw nobodyToScore(scoring);
  const scores = stacked(firsts).data;
  onNote(`Scored ${whole(scores.length)} as of ${when}, for "${outcome}".`);
  if (scores.length > 1 && !varies(stacked(looks))) {
    onNote("Everyone has the same prediction: the model reads nothing that tells them apart.");
  }
  const check = () => checkScores(model, { ...checked, scores, entities });
  for (const note of [...drift, ...await withBackend(backend, check)]) onNote(note);
}

/** Each block with its predictions, in order. The next ones are under way meanwhile. */
async function* predicted(
  model: TrainedModel,
  { inputs, predictor }: { inputs: Iterable<Inputs>; predictor: Predictor },
): AsyncIterable<Inputs & { predictions: Matrix }> {
  const pending: Promise<Inputs & { predictions: Matrix }>[] = [];
  for (const block of inputs) {
    const done = predictor.predict(block).then(
      (predictions) => ({ ...block, predictions }),
      (error) => explainFailure(model, { ...block, error }),
    );
    // A failure is met in its turn.
    done.catch(() => {});
    if (pending.push(done) > predictor.ahead) yield await pending.shift()!;
  }
  while (pending.length > 0) yield await pending.shift()!;
}

/** The checks compare sums over entities with the fit's, so they draw the same ones if they can. */
function shareToCheck({ sampled = 1 }: TrainedModel, data: Dataset): number | undefined {
  const usual = shareToSample(data, { effort: "quick" });
  if (usual === undefined || sampled > NEAR * usual || usual > NEAR * sampled) return usual;
  return sampled < 1 || data.labels ? sampled : undefined;
}

/** Notes on examples past the log's end, and on values that the fit never saw. */
function dataNotes(
  model: TrainedModel,
  { data, examples: { times }, logEnd }: Inputs & Pick<ScoreOptions, "logEnd">,
): string[] {
  const end = logEndOf(data, logEnd);
  const late = times.filter((time) => time > end).length;
  const who = late === times.length ? "everyone" : "anyone scored later";
  const at = formatInstant(end, data.log.clock);
  return [
    ...late > 0 ? [`The log ends on ${at}, so ${who} counts as silent since then.`] : [],
    ...newValues(model, { data, time: times.reduce((a, b) => Math.max(a, b), -Infinity) }),
  ];
}

function expectClasses({ fit: { task } }: TrainedModel): void {
  if (task.head === "binary") return;
  if (task.kinds?.some(({ kind }) => kind === "class" || kind === "binary")) return;
  throw new InputError("Cannot use --probabilities: this model predicts no class. Leave it out");
}
