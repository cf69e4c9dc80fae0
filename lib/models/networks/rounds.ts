// How many rounds a network trains for, what it stops early on, and how much work that is.
import { clamp, defined } from "../../base/mod.ts";
import { cheapestWalk, lastEvents, once, passesOf, stepsIn } from "../../features/mod.ts";
import { holdOut, withHeldOut } from "../../splits/mod.ts";
import type { Training } from "../../targets/mod.ts";
import type { Control, NetworkLearner } from "../learner.ts";
import type { Fitting, Rounds } from "../learner_kind.ts";
import { entryOf } from "./load_encoder.ts";
import { ATTENDING } from "./multiplies.ts";
import { sharingOf } from "./passes.ts";
import { roundsOf } from "./trainer.ts";

/** The share of the entities that a network holds out if it is given none to stop early on. */
const OWN_SHARE = 1 / 6;
/** A batch has about this many steps at most, which bounds its memory. */
export const BATCH_STEPS = 32_768;
/** The held-out loss is measured on half as many examples as a round trains on, within these bounds. */
const HELD_OUT = { least: 5000, most: 30_000 };
/** A fit usually reaches its best after this many epochs, and so many updates times the root of a batch. */
const [USUAL_EPOCHS, USUAL_UPDATES] = [4, 25];
/** What takes as long as so many multiply-adds: an update's ops, and preparing a number of input. */
const [UPDATE, NUMBER] = [5e6, 200];

/** What a network trains on, what it stops early on, and the control that goes with them. */
export function planTraining(
  { control, sized }: NetworkLearner,
  { training, heldOut, seed }: Pick<Fitting, "training" | "heldOut" | "seed">,
): { training: Training; heldOut?: Training; control: Control } {
  const { stopsEarly, validation, patience } = control;
  if (sized && !(stopsEarly || validation || patience)) return { training, control };
  if (heldOut) return { training, heldOut: { ...training, examples: heldOut }, control };
  if (!stopsEarly || validation) {
    return { ...withHeldOut(training, { share: validation, seed }), control };
  }
  const own = { share: OWN_SHARE, seed };
  if (validation === undefined && holdOut(training, own).every(({ length }) => length > 1)) {
    return { ...withHeldOut(training, own), control };
  }
  return { training, control: { ...control, epochs: usualEpochs(control, training) } };
}

/**
 * Among many rounds, one will suit a few held-out examples by chance. This much gain on the first guess
 * is put down to luck: 3 in their summed log-likelihood, or less for a loss on a smaller scale.
 */
export function luckOf({ training, head, headState }: Fitting, heldOut: Training): number {
  const { labels } = training.examples;
  const { start, loss } = head.objective(labels, headState);
  const guess = loss(
    new Float32Array(labels.rows * start.length).map((_, i) => start[i % start.length]),
  );
  return Math.min(3, 12 * Math.abs(guess)) / heldOut.examples.labels.rows || 0;
}

/** How many held-out examples judge each round. */
export function judgedOn({ roundsPerEpoch = 1 }: Control, { examples }: Training): number {
  return clamp(examples.times.length / roundsPerEpoch / 2, HELD_OUT.least, HELD_OUT.most);
}

function updatesOf({ batchSize, leastSteps = 15 }: Control, { examples }: Training): number {
  return Math.max(leastSteps, examples.times.length / batchSize);
}

function usualEpochs(control: Control, training: Training): number {
  const updates = USUAL_UPDATES * Math.sqrt(control.batchSize);
  const epochs = Math.max(USUAL_EPOCHS, Math.ceil(updates / updatesOf(control, training)));
  return Math.min(control.epochs, epochs);
}

/** How many steps an epoch runs through, in how many passes, and how many of them are stored. */
function stepsRead(
  { sequence, twin }: NetworkLearner,
  { data: { log }, examples }: Training,
): Record<"steps" | "passes" | "stored", number> {
  const count = examples.times.length;
  if (!sequence) return { steps: 0, passes: count, stored: 0 };
  if (sequence.kind === "moments") {
    const { walk } = cheapestWalk(log, examples, sequence);
    const passes = passesOf(walk.windows, sharingOf(sequence, Boolean(twin)));
    return { steps: stepsIn(passes), passes: passes.ends.length, stored: walk.owners.length };
  }
  // A visit or a bin holds at least one event, as a rule.
  const length = sequence.kind === "series" ? Infinity : sequence.length ?? 16;
  const steps = stepsIn(lastEvents(log, examples, length));
  return { steps, passes: count, stored: steps };
}

/** A network's rounds are its epochs, or equal parts of them on large data. */
export const networkRounds: Rounds<NetworkLearner, { rounds?: number }> = {
  most: ({ control }) => control.stopsEarly ? roundsOf(control) : undefined,
  kept: ({ control }, { rounds = roundsOf(control) }) => rounds,

  set(learner, { count, exactly }) {
    const epochs = count / (learner.control.roundsPerEpoch ?? 1);
    const fixed = exactly && { stopsEarly: undefined, validation: undefined, patience: undefined };
    return { ...learner, control: defined({ ...learner.control, epochs, ...fixed }) as Control };
  },

  work(learner, training) {
    const { encoder, width, control } = learner;
    const { stopsEarly, roundsPerEpoch = 1, patience = 0, epochRows = Infinity } = control;
    const { values, fields = [] } = training.data.log;
    const examples = training.examples.times.length;
    const { steps, passes, stored } = once(
      training.examples,
      ["steps read", learner.sequence, Boolean(learner.twin)],
      () => stepsRead(learner, training),
    );
    const binned = learner.row.kind === "bins"
      ? 10 * stepsIn(lastEvents(training.data.log, training.examples, Infinity))
      : 0;
    const channels = 8 + 2 * values.length + 4 * fields.length;
    // A custom encoder is taken to be as dear as the dearest built-in one.
    const { multiplies } = typeof encoder === "string"
      ? entryOf(encoder, learner)
      : { multiplies: ATTENDING };
    const { step, example } = multiplies?.(learner, { steps: steps / passes, channels }) ??
      { step: width * width, example: width * channels };
    // With its gradient a pass is three times the work, which dense kernels do faster than the usual rate.
    const epoch = 2 * (step * steps + example * examples) +
      UPDATE * Math.max(updatesOf(control, training), steps / BATCH_STEPS);
    const usual = Math.ceil((usualEpochs(control, training) + patience) * roundsPerEpoch);
    return {
      setUp: NUMBER * channels * (stored + examples + binned),
      round: epoch * Math.min(1, epochRows / examples) / roundsPerEpoch,
      rounds: Math.min(roundsOf(control), stopsEarly ? usual : Infinity),
    };
  },
};
